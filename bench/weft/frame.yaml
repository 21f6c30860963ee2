systems:
  fall: {each: {write: [Velocity]}}
  move: {each: {write: [Position], read: [Velocity]}}
  bounce: {each: {write: [Velocity], read: [Position]}}
  think: {each: {write: [Brain]}}
  hurt: {each: {write: [Health], read: [Damage]}}
  revive: {each: {write: [Health]}}
  draw: {each: {write: [Sprite], read: [Health]}}
