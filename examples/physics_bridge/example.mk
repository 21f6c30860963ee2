NEEDS := chipmunk
EXTRA_LDLIBS := -lchipmunk
