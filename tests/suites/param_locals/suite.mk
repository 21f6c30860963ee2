PARTS := before
