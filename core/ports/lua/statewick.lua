-- Plays Statewick exports.
local Chart = require("statewick.chart")
local Machine = require("statewick.machine")
local census = require("statewick.census")
local errors = require("statewick.errors")
local json = require("statewick.json")

local statewick = {}

---Stands for a JSON null inside a state's data.
statewick.null = json.null

---@param text string An export.
---@return statewick.Chart? chart
---@return string? message
function statewick.load(text)
    return errors.attempt(Chart.new, text)
end

---@param chart statewick.Chart
---@param host? table Has a method for each host function.
---@param options? statewick.Options
---@return statewick.Machine? machine
---@return string? message
function statewick.machine(chart, host, options)
    return errors.attempt(Machine.new, chart, host or {}, options or {})
end

---Call it in every frame. The first call makes the link to the editor, and each polls it.
---@param options? statewick.LinkOptions Only those of the first call count.
---@return statewick.Link
function statewick.link(options)
    local link = census.listener --[[@as statewick.Link?]] or require("statewick.link").new(options or {})
    link:poll()
    return link
end

return statewick
