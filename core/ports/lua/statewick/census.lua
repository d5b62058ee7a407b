-- Knows the machines that exist, for a reload and for the link, and keeps none of them alive.
local census = {}

---@class statewick.CensusListener
---@field add fun(self: any, context: statewick.Context)
---@field note_fault fun(self: any, context: statewick.Context, message: string)

---@type statewick.CensusListener?
census.listener = nil

---By number. Weak keys would not do, since on Lua 5.1 a value that leads to its key keeps it alive.
---@type table<integer, statewick.Context>
census.living = setmetatable({}, { __mode = "v" })

local last_number = 0

---@param context statewick.Context
function census.add(context)
    last_number = last_number + 1
    context.number, census.living[last_number] = last_number, context
    if census.listener then
        census.listener:add(context)
    end
end

---The oldest comes first.
---@param is_wanted? fun(context: statewick.Context): any
---@return statewick.Context[]
function census.contexts(is_wanted)
    local numbers, by_number = {}, {}
    for number, context in pairs(census.living) do
        if not is_wanted or is_wanted(context) then
            numbers[#numbers + 1], by_number[number] = number, context
        end
    end
    table.sort(numbers)
    local contexts = {}
    for position, number in ipairs(numbers) do
        contexts[position] = by_number[number]
    end
    return contexts
end

return census
