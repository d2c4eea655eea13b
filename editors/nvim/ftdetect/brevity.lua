vim.filetype.add({ extension = { brv = "brevity", brevity = "brevity" } })
