project: extras
hooks: [build]

components:
  Spin: {doc: Hides the one of weft.motion., fields: {turns: i32 = 7}}

resources:
  Built: {fields: {times: i32}}
