local json = require("statewick.json")

---What the link has found on its visits, and has yet to tell.
---@class statewick.News
---@field channel statewick.Channel
---@field machines table[]
---@field gone integer[]
---@field states integer[] It is used again and again, so only the first `count` are news.
---@field count integer
local News = {}
News.__index = News

---@param channel statewick.Channel
---@return statewick.News
function News.new(channel)
    return setmetatable({ channel = channel, machines = {}, gone = {}, states = {}, count = 0 }, News)
end

---@param context statewick.Context
---@param milliseconds integer How long it has been where it is.
function News:add_states(context, milliseconds)
    local states, active, first = self.states, context.active, self.count + 1
    local last = first + 2
    states[first], states[first + 1], states[last] = context.number, milliseconds, 0
    -- Without parallel states only the last can be a leaf.
    for position = context.definition.states[1].holds_parallel and 2 or math.max(2, #active), #active do
        if active[position].is_leaf then
            last = last + 1
            states[last] = active[position].index - 1
        end
    end
    states[first + 2], self.count = last - first - 2, last
end

function News:tell()
    if self.machines[1] then
        self.channel:send({ type = "machines", list = json.list(self.machines) })
        self.machines = {}
    end
    if self.count > 0 then
        self.channel:send_line('{"type":"states","list":[' .. table.concat(self.states, ",", 1, self.count) .. "]}\n")
        self.count = 0
    end
    if self.gone[1] then
        self.channel:send({ type = "gone", list = json.list(self.gone) })
        self.gone = {}
    end
end

return News
