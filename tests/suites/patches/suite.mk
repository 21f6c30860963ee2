PARTS := before
VARIANTS := table sparse fields
