project: weft_math
doc: >
  The plain values that the other built-in modules share. Units are metres, seconds and degrees. Their functions, in
  weft_math_*.h, give the same bits on every platform.

structs:
  Vec2:
    doc: A point or a direction in the plane. Angles grow from +x towards +y.
    fields: {x: f32, y: f32}
  Vec3:
    doc: A point or a direction in right-handed space, where +y is up and -z is forward.
    fields: {x: f32, y: f32, z: f32}
  Quat:
    doc: A rotation in space, as a unit quaternion.
    fields: {x: f32, y: f32, z: f32, w: f32 = 1}
  Mat4:
    doc: A matrix for column vectors.
    fields:
      m:
        type: f32
        count: 16
        default: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
        doc: Column after column, so 12 to 14 are the translation.
  Rect:
    doc: A rectangle along the axes.
    fields: {min: Vec2, max: Vec2}
  Range:
    doc: The numbers to draw one from. With `max` at or below `min`, always `min`.
    fields: {min: f32, max: f32}
  Random:
    doc: A random generator. A copy repeats the original's numbers, so it rolls back with the world that holds it.
    fields:
      state: {type: u64, doc: 'The seed, at first. Any value will do.'}
  Timer:
    doc: Counts whole intervals and keeps the remainder.
    fields:
      interval: {type: f32, default: 1, doc: Seconds. Zero fires once whenever time passes.}
      elapsed: {type: f64, doc: Seconds towards the next interval.}
