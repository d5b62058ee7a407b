-- A game's own flat machine. For each NAME, it plays the table NAME.lua through NAME.scenario.
local Game = {}
Game.__index = Game

function Game.new(chart)
    local self = setmetatable({ chart = chart, state = chart.initial, now = 0 }, Game)
    self.calls, self.queue, self.timers = {}, {}, {}
    self.scope = { distanceSquared = 0 }
    for name in pairs(chart.actions) do
        self.scope[name] = function()
            self:act(name)
        end
    end
    for _, name in ipairs({ "say", "note", "moveToTree", "chopWood" }) do
        self.scope[name] = function(argument)
            table.insert(self.calls, name .. ":" .. (argument or ""))
        end
    end
    for name, variable in pairs(chart.variables or {}) do
        self.scope[name] = variable.value
    end
    self:act(chart.initialAction)
    return self
end

-- Apart from chop, the texts of these charts happen to be Lua too.
function Game:holds(guard)
    return guard == nil or assert(load("return " .. self.chart.guards[guard], guard, "t", self.scope))()
end

function Game:act(action)
    if action == "chop" then
        self:chop()
    elseif action then
        assert(load(self.chart.actions[action], action, "t", self.scope))()
    end
end

function Game:chop()
    if self:holds("tooFar") then
        table.insert(self.queue, "DISTANCE_INCREASED")
    else
        self.scope.chopWood()
        table.insert(self.queue, "CHOP_STARTED")
        table.insert(self.timers, { due = self.now + 1000, event = "CHOP_FINISHED" })
    end
end

function Game:handle(event)
    for _, row in ipairs(self.chart.events) do
        for _, source in ipairs(row.from) do
            if row.event == event and source == self.state and self:holds(row.guard) then
                self:act(row.action)
                self.state = row.to or self.state
                return true
            end
        end
    end
    return false
end

function Game:play(verb, argument)
    if verb == "wait" then
        self.now = self.now + tonumber(argument:match("%d+"))
        while self.timers[1] and self.timers[1].due <= self.now do
            table.insert(self.queue, table.remove(self.timers, 1).event)
        end
    elseif verb == "step" then
        return self:handle(table.remove(self.queue, 1))
    elseif self.chart.pacing == "stepped" then
        table.insert(self.queue, argument)
    else
        return self:handle(argument)
    end
end

function Game:report(accepted)
    print(self.state .. (accepted and " accepted " or " - ") .. table.concat(self.calls, ","))
    self.calls = {}
end

for _, name in ipairs(arg) do
    local game = Game.new(dofile(name .. ".lua"))
    game:report()
    for line in io.lines(name .. ".scenario") do
        local verb, argument = line:match("(%a+) ?(.*)")
        if verb == "stub" then
            game.scope.distanceSquared = tonumber(argument:match("%d+"))
        else
            game:report(game:play(verb, argument))
        end
    end
end
