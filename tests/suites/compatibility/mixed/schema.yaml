# Bodies and externs in C++, which came after release 1.0.
project: mixed
language: c++
hooks: [build]

externs:
  Phase: {language: c++, header: <complex>, type: "std::complex<float>", fields: {re: f32 = 1, im: f32}}
  Word: {language: c++, header: <string_view>, type: "std::string_view", size: 16, align: 8}
  Trail: {language: c++, header: <vector>, type: "std::vector<int> *"}

components:
  Rotor:
    fields: {phase: Phase, trail: Trail, word: Word}
    hooks:
      add: {language: c++}
      remove:

resources:
  Tally: {fields: {built: bool, rotors: i32, turns: i32}}

commands:
  Record: {language: c++, fields: {rotors: i32}}

params:
  limit: {language: c, computed: {turns: i32}}

conditions:
  is_built: {language: c++, resources: {read: Tally}}

systems:
  turn: {run_if: is_built, each: {write: Rotor}, use: limit, reduce: {sum: Tally.turns}}
  count: {language: c, each: {read: Rotor}, commands: {run: Record}}
