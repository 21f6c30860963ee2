PARTS := tied
