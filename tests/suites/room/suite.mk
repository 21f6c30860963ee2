VARIANTS := table sparse fields
