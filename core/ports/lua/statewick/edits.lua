local census = require("statewick.census")
local json = require("statewick.json")
local lists = require("statewick.lists")

local MOST_LOSSES_TOLD = 100

---Brings the editor's exports to the game's charts, and tells it what came of that.
---@class statewick.Edits
---@field channel statewick.Channel
---@field newest table<string, string> The export of each chart that was edited, by `key_of`.
---@field offered table<statewick.Family, string> The export that each family was last offered.
local Edits = {}
Edits.__index = Edits

---A copy of a chart's file has the same id, so the name counts too.
---@type fun(id: string, name: string): string
local function key_of(id, name)
    return id .. " " .. name
end

---@param channel statewick.Channel
---@return statewick.Edits
function Edits.new(channel)
    return setmetatable({ channel = channel, newest = {}, offered = setmetatable({}, { __mode = "k" }) }, Edits)
end

---@param id string
---@param name string
---@param text string
function Edits:take(id, name, text)
    self.newest[key_of(id, name)] = text
    local contexts = census.contexts(function(context)
        return context.definition.id == id and context.definition.name == name
    end)
    self:offer(id, text, lists.distinct(lists.map(contexts, function(each) return each.machine.chart.family end)))
end

---The game may have loaded the chart since it was edited.
---@param chart statewick.Chart
function Edits:catch_up(chart)
    local text = self.newest[key_of(chart.id, chart.name)]
    if text and text ~= self.offered[chart.family] then
        self:offer(chart.id, text, { chart.family })
    end
end

---@param id string
---@param text string
---@param families statewick.Family[]
function Edits:offer(id, text, families)
    local losses, trouble = {}, ""
    for _, family in ipairs(families) do
        self.offered[family] = text
        if family.text ~= text then
            local succeeded, result, message = pcall(family.base.reload, family.base, text)
            if succeeded and result then
                lists.append(losses, result)
            else
                trouble = message or tostring(result)
            end
        end
    end
    losses = lists.distinct(losses)
    lists.truncate(losses, MOST_LOSSES_TOLD)
    self.channel:send({ type = "reloaded", chart = id, losses = json.list(losses), error = trouble })
end

return Edits
