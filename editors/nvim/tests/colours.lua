local support = require("support")
local equal = support.equal

local MARKED = { request = "brevityRequest", prohibition = "brevityProhibition", condition = "brevityCondition" }

local function syntax_at(row, column)
  return vim.fn.synIDattr(vim.fn.synID(row, column, true), "name")
end

local function syntax_of(line, word)
  -- A new buffer, since synID() remembers where it was in a line.
  vim.cmd("enew! | setfiletype brevity")
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { "A headline.", line })
  return syntax_at(2, (assert(line:find(word, 1, true))))
end

local function colour_of(group)
  return vim.api.nvim_get_hl(0, { name = group, link = false }).fg
end

--- The group that the server gives each request, prohibition and condition, by "row:column".
local function marked_by_server()
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local names = client.server_capabilities.semanticTokensProvider.legend.tokenModifiers
  local document = { textDocument = vim.lsp.util.make_text_document_params() }
  local data = client:request_sync("textDocument/semanticTokens/full", document, support.PATIENCE_MS, 0).result.data
  local groups, row, column = {}, 1, 1
  for at = 1, #data, 5 do
    row, column = row + data[at], data[at + 1] + (data[at] == 0 and column or 1)
    for index, name in ipairs(names) do
      if data[at + 4] == 2 ^ (index - 1) then
        groups[row .. ":" .. column] = MARKED[name]
      end
    end
  end
  return groups
end

local tests = {}

function tests.a_verb_counts_only_where_a_statement_starts()
  for _, case in ipairs({
    { "- DO fix it", "DO", "brevityRequest" },
    { "DO NOT merge", "DO", "brevityProhibition" },
    { "WHEN #1 MERGED @dev HOLD x", "HOLD", "brevityProhibition" },
    { "WHEN #1 MERGED DO x", "MERGED", "" },
    { "WILL TELL @dev «x»", "TELL", "brevityVerb" },
    { "DO set WARN=3; NO-OP is fine", "NO", "" },
    { "DO print «a «b» IF c»", "IF", "brevityQuote" },
    { 'DO cut 2.5" UNLESS wet', "UNLESS", "brevityCondition" },
    { "DO run `a; NO b`", "NO", "brevityCode" },
    { "> stay; DO nothing", "DO", "" },
    { "@dev: DO x", "DO", "" },
  }) do
    equal({ case[1], case[2], syntax_of(case[1], case[2]) }, case)
  end
end

function tests.the_syntax_file_agrees_with_the_server_on_the_corpus()
  local paths = vim.fn.glob(vim.fs.dirname(arg[0]) .. "/../../../tests/corpus/*/messages/*.brv", true, true)
  local agreed, disputed = 0, {}
  for _, path in ipairs(paths) do
    support.open(path)
    local expected = marked_by_server()
    for row, line in ipairs(vim.fn.getline(1, "$")) do
      for column in line:gmatch("()%f[%w]%u%u") do
        local group = syntax_at(row, column)
        group = vim.list_contains(vim.tbl_values(MARKED), group) and group or nil
        if group ~= expected[row .. ":" .. column] then
          table.insert(disputed, ("%s at %d in %s"):format(group, column, line))
        elseif group then
          agreed = agreed + 1
        end
      end
    end
  end
  equal(disputed, {})
  assert(agreed > 100, "too few words were compared")
end

function tests.requests_prohibitions_and_conditions_each_have_a_colour_of_their_own()
  vim.cmd.colorscheme("default")
  local taken = {}
  for _, group in ipairs({ "Normal", "brevityVerb", "brevityQuote", "brevityAlias", "brevityRule" }) do
    taken[colour_of(group) or "none"] = true
  end
  for modifier, group in pairs(MARKED) do
    local colour = assert(colour_of(group), group .. " has no colour")
    assert(not taken[colour], group .. " shares its colour")
    taken[colour] = true
    equal(colour_of(("@lsp.typemod.keyword.%s.brevity"):format(modifier)), colour)
  end
end

return tests
