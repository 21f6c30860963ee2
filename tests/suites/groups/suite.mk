PARTS := tied whole wide
