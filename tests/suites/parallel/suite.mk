PARTS := other bare
PACKAGES := jansson
