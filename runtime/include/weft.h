/* Weft: a schema-driven entity component system. A program includes its generated <project>.h, which includes this.
 *
 * A function that takes a `const weft_world *` only reads, and several threads may call such functions at once while
 * nothing changes the world. Every other function needs the world to itself. */
#ifndef WEFT_H
#define WEFT_H

#include "weft/base.h"      /* handles, statuses and the allocator */
#include "weft/entity.h"    /* entities and their components, names and parents */
#include "weft/file.h"      /* opening a file, and replacing one safely */
#include "weft/floats.h"    /* a check that a build computes the same floats as every other */
#include "weft/index.h"     /* finding entities by the value of their fields */
#include "weft/inspect.h"   /* reading, writing and printing any value by name */
#include "weft/observe.h"   /* following what the host does, for tools */
#include "weft/profile.h"   /* counters, timing and traces */
#include "weft/reflect.h"   /* the tables that describe a schema's types */
#include "weft/save.h"      /* saves that survive changes to the schema */
#include "weft/scan.h"      /* reading every entity quickly */
#include "weft/schedule.h"  /* frames, schedules and systems */
#include "weft/spatial.h"   /* finding entities by place */
#include "weft/state.h"     /* hashes, snapshots, diffs and the sync test */
#include "weft/states.h"    /* reading and changing states */
#include "weft/system.h"    /* what a body calls */
#include "weft/tasks.h"     /* futures and parallel loops */
#include "weft/templates.h" /* entities that scene files define, to be spawned by name */
#include "weft/text.h"      /* growable strings */
#include "weft/world.h"     /* making and configuring a world */

#endif
