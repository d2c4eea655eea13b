[
  (message)
  (code_block)
] @fold
