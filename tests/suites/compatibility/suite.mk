PACKAGES := jansson
EXTRA_SOURCES := runtime/scene/weft_scene.c runtime/inspector/weft_inspector.c
PARTS := $(filter-out extras,$(patsubst $(DIR)/%/schema.yaml,%,$(wildcard $(DIR)/*/schema.yaml)))
