-- The owner's desk as the lines of a buffer. docs/protocol.md describes what the server sends.
local M = {}

local TAG_WIDTH = 12
local GROUPS = {
  plain = "brevityLabel",
  request = "brevityRequest",
  prohibition = "brevityProhibition",
  caution = "brevityCondition",
  success = "brevitySuccess",
}

---@class brevity.Row
---@field pieces [string, string?][] each a text and its highlight group
---@field line? integer of the thread

---@param rows brevity.Row[]
---@param entry table
---@param depth integer
local function add_entry(rows, entry, depth)
  local margin = depth == 0 and ("  %-" .. TAG_WIDTH .. "s  "):format(entry.tag) or (" "):rep(TAG_WIDTH + 2 + 2 * depth)
  local pieces = { { margin, GROUPS[entry.tone] } }
  local label = depth == 0 and entry.name or entry.tag
  if label ~= "" then
    table.insert(pieces, { label .. " ", depth == 0 and "brevityReference" or GROUPS[entry.tone] })
  end
  table.insert(pieces, { entry.text })
  if entry.note ~= "" then
    table.insert(pieces, { (entry.text == "" and "(%s)" or " (%s)"):format(entry.note), "brevityLabel" })
  end
  -- JSON's null is `vim.NIL`, which counts as true.
  local line = type(entry.line) == "number" and entry.line or nil
  table.insert(rows, { pieces = pieces, line = line })
  if type(entry.command) == "string" then
    table.insert(rows, { pieces = { { (" "):rep(TAG_WIDTH + 4) }, { entry.command, "brevityCode" } }, line = line })
  end
  for _, detail in ipairs(entry.details) do
    add_entry(rows, detail, depth + 1)
  end
end

---@param desk table
---@param warnings string[]
---@return brevity.Row[]
function M.rows(desk, warnings)
  local rows = { { pieces = { { desk.summary, "brevityLabel" } } } }
  for _, warning in ipairs(warnings) do
    table.insert(rows, { pieces = { { warning, "WarningMsg" } } })
  end
  if #desk.sections == 0 then
    table.insert(rows, { pieces = { { "Nothing waits or is in conflict." } } })
  end
  for _, section in ipairs(desk.sections) do
    table.insert(rows, { pieces = {} })
    table.insert(rows, { pieces = { { section.title, "brevityHeadline" } } })
    for _, entry in ipairs(section.entries) do
      add_entry(rows, entry, 0)
    end
  end
  return rows
end

--- Each section is a fold. Its title follows an empty line, and its rows are indented.
---@param line integer
---@return string
function M.fold_level(line)
  if vim.startswith(vim.fn.getline(line), " ") then
    return "1"
  end
  local is_title = line > 1 and vim.fn.getline(line - 1) == ""
  return is_title and ">1" or "0"
end

local namespace = vim.api.nvim_create_namespace("brevity.desk")

---@param row brevity.Row
---@return string
function M.text_of(row)
  local texts = vim.tbl_map(function(piece)
    return piece[1]
  end, row.pieces)
  return (table.concat(texts):gsub("%c", " "))
end

---@param buffer integer
---@param rows brevity.Row[]
function M.draw(buffer, rows)
  require("brevity.scratch").set_lines(buffer, vim.tbl_map(M.text_of, rows))
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for index, row in ipairs(rows) do
    local column = 0
    for _, piece in ipairs(row.pieces) do
      local mark = { end_col = column + #piece[1], hl_group = piece[2] }
      vim.api.nvim_buf_set_extmark(buffer, namespace, index - 1, column, mark)
      column = mark.end_col
    end
  end
end

return M
