# What the window draws. It lives in a world of its own, so it is no part of saves, snapshots or the hash.
subapps:
  render:

structs:
  Sprite:
    fields:
      shape: Shape
      pose: {type: Pose2D, doc: Its scale is in metres.}
      colour: Colour
      glow: {type: f32, doc: 1 is the usual brightness.}

resources:
  Picture:
    fields:
      bounds: Rect
      sprites: {type: list, of: Sprite}
  Hud:
    fields:
      health: u32
      items: {type: list, of: Item, max: SLOTS}

systems:
  extract_sprites:
    doc: Lists everything visible, at its pose between the last two fixed steps.
    app: render
    schedule: extract
    resources: {write: Picture}
    main:
      queries:
        visible: {read: [Look, Smooth2D], optional: [Lifetime, Shield]}
      resources: {read: Level}
  extract_hud:
    app: render
    schedule: extract
    resources: {write: [Hud, Session]}
    main:
      queries: {ships: ships, hulls: hulls}
      resources: {read: Session}
