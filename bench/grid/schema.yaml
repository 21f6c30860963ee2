project: boxes
imports: [weft.collision]

prefabs:
  Box: {components: [Collider]}
