project: ledger
hooks: [build, destroy]

resources:
  Book: {fields: {title: string}}
