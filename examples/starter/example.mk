SCHEMA := schema
GENERATED := generated
