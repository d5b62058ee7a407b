-- Reads a save, and refuses one that is damaged or belongs to another chart.
local errors = require("statewick.errors")
local formats = require("statewick.formats")
local json = require("statewick.json")
local lists = require("statewick.lists")
local values = require("statewick.values")

local quote = errors.quote

local save_reader = {}

local FLOAT_WORDS = { inf = math.huge, ["-inf"] = -math.huge, nan = math.huge - math.huge }

---@param fields any[]
local function adopt_fields(fields)
    for _, field in ipairs(fields) do
        local value = field.value == nil and json.null or field.value
        field.value = values.from_json(field.type == "float" and FLOAT_WORDS[value] or value, field.type)
        if field.value == nil then
            formats.refuse("save", quote(field.name) .. " has a value that it cannot have")
        end
    end
end

---Turns a save's values from JSON into the runtime's own.
---@param save any
function save_reader.adopt(save)
    adopt_fields(save.variables)
    for _, list in ipairs({ save.queue, save.timers, save.spentTimers }) do
        for _, waiting in ipairs(list) do
            adopt_fields(waiting.params or lists.NONE)
        end
    end
end

---@param text string
---@param definition statewick.Definition
---@return any save
function save_reader.read(text, definition)
    local save = formats.read(text, "save")
    save_reader.adopt(save)
    if (#save.active == 0) ~= (save.status == "not started") then
        formats.refuse("save", "'active' does not agree with 'status'")
    end
    if save.chart ~= definition.id then
        errors.fail("this is a save of another chart, %s with the id %s, and not of %s with the id %s; "
            .. "restore it to a machine of its own chart",
            quote(save.name or ""), quote(save.chart), quote(definition.name), quote(definition.id))
    end
    return save
end

return save_reader
