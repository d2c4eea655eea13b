-- One set of highlight groups for the syntax file and the server's semantic tokens.
local M = {}

-- The default colour scheme gives keywords no colour, so the three that matter most borrow the diagnostics'.
---@type table<string, {link: string, token?: string}>
local GROUPS = {
  brevityRequest = { link = "DiagnosticInfo", token = "typemod.keyword.request" },
  brevityProhibition = { link = "DiagnosticError", token = "typemod.keyword.prohibition" },
  brevityCondition = { link = "DiagnosticWarn", token = "typemod.keyword.condition" },
  brevityVerb = { link = "Statement", token = "type.keyword" },
  brevityQuote = { link = "String", token = "type.string" },
  brevityCode = { link = "String", token = "typemod.string.code" },
  brevityAlias = { link = "Identifier", token = "type.macro" },
  brevityRule = { link = "Identifier", token = "type.function" },
  brevityKey = { link = "Type", token = "type.property" },
  brevityStatus = { link = "Constant", token = "type.enumMember" },
  brevityReference = { link = "Number", token = "type.number" },
  brevityActor = { link = "Constant", token = "type.variable" },
  brevitySuccess = { link = "DiagnosticOk" },
  brevityLabel = { link = "Comment" },
  brevityHeadline = { link = "Title" },
  brevitySeparator = { link = "Comment" },
  brevityUrl = { link = "Underlined" },
}

function M.define()
  for name, group in pairs(GROUPS) do
    vim.api.nvim_set_hl(0, name, { link = group.link, default = true })
    if group.token then
      vim.api.nvim_set_hl(0, ("@lsp.%s.brevity"):format(group.token), { link = name, default = true })
    end
  end
end

return M
