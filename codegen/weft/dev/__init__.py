"""`weft dev`: runs a game, serves its inspector, and applies edits. Each module imports only from those above it.

settings    what the command line asks for, and its defaults
terminal    the lines that the user reads
rpc         JSON-RPC messages and errors
process     a command with all of its descendants
channel     requests and replies on a game's socket
code        the files of code that a game has loaded
game        one run of the game
recordings  the folder of the latest runs
session     the succession of runs, and how a world passes from one to the next
watch       saved source files (needs watchdog)
editing     from a saved file to a build, and on to a swap or a restart
methods     the requests that are answered here and not by the game
server      HTTP, and who may use it (needs aiohttp)
main        all of these together, until a signal
"""
