if vim.g.loaded_brevity then
  return
end
vim.g.loaded_brevity = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("brevity needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

vim.lsp.enable("brevity")
require("brevity.colours").define()

vim.api.nvim_create_autocmd("BufWritePost", {
  group = vim.api.nvim_create_augroup("brevity.attach", {}),
  pattern = { "*.md", "*.markdown" },
  callback = function(event)
    require("brevity.attach").reconsider(event.buf)
  end,
})

-- The server saves a commit's diff here. Others wrote its text, so it must not be able to set options.
vim.api.nvim_create_autocmd("BufReadPre", {
  group = "brevity.attach",
  pattern = "*/brevity-diffs-*/*.diff",
  command = "setlocal nomodeline nomodifiable noswapfile",
})

vim.api.nvim_create_autocmd("LspAttach", {
  group = "brevity.attach",
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "brevity" then
      require("brevity.lenses").enable(event.buf)
      require("brevity.completion").keep_enter_plain(event.buf)
    end
  end,
})

vim.api.nvim_create_user_command("BrevityDecode", function(command)
  require("brevity.decode").run(command)
end, { range = "%", nargs = "?", desc = "Spell out the buffer, a range or a register in plain English" })

vim.api.nvim_create_user_command("BrevityLog", function(command)
  require("brevity.log").run(command)
end, { nargs = "*", complete = "file", desc = "Open agents' transcripts as one thread" })

vim.api.nvim_create_user_command("BrevityStatus", function(command)
  require("brevity.status").run(command)
end, { nargs = "*", complete = "file", desc = "Show what waits for you, what you can merge and who owes what" })

vim.api.nvim_create_user_command("BrevityReply", function(command)
  require("brevity.reply").run(command)
end, { desc = "Draft the reply to the message under the cursor" })
