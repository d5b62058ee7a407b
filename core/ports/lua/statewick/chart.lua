local Definition = require("statewick.definition")
local formats = require("statewick.formats")
local lists = require("statewick.lists")
local quote = require("statewick.errors").quote

---A loaded export, which any number of machines share.
---@class statewick.Chart
---@field id string
---@field name string
---@field definition statewick.Definition
---@field references table<string, statewick.State> Full paths, and the tails that have been asked for.
local Chart = {}
Chart.__index = Chart

---@param text string
---@return statewick.Chart
function Chart.new(text)
    local definition = Definition.new(formats.read(text, "export"))
    local chart = { id = definition.id, name = definition.name, definition = definition, references = {} }
    for index = #definition.states, 2, -1 do
        chart.references[definition.states[index].path] = definition.states[index]
    end
    return setmetatable(chart, Chart)
end

---@param state string
---@return any
function Chart:data(state)
    return self:state_called(state).data
end

---@param reference string A full path, or a tail that fits one state.
---@return statewick.State
function Chart:state_called(reference)
    if not self.references[reference] then
        local tail = "/" .. tostring(reference)
        local found = lists.filter(self.definition.states, function(state) return state.path:sub(-#tail) == tail end)
        if #found == 0 then
            error("unknown state " .. quote(reference), 3)
        elseif #found > 1 then
            error(("%s fits both %s and %s; give more of its path"):format(
                quote(reference), quote(found[1].path), quote(found[2].path)), 3)
        end
        self.references[reference] = found[1]
    end
    return self.references[reference]
end

return Chart
