project: magic
components: {Glow: , Spell: {was: Charm}}
