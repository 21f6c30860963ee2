PARTS := before
VARIANTS := sparse fields
