project: fuzzed
imports: [{path: ../../suites/scene/v1/schema.yaml}]
