"""Cards, routes, rules and positions: the immutable values that users hold.

Each keeps the engine's form of itself in a private field, and is made from it by a function.

Value        In the engine    To the engine           From the engine
Card         0 to 51          card._number            BY_NUMBER
Cards        52 bits          bits_of                 cards_from
Route, REST  a code           move._code              route_from, position._move
Rules        Settings         settings_of
Position     State            position._state         opening_position, position._played
"""
