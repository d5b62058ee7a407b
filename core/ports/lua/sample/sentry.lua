-- The sentry's body. Its chart decides what it does, and calls the methods with the chart's names.
local statewick = require("statewick")

---@alias Point {x: number, y: number}
---@alias Player {x: number, y: number, health: integer}

local REACH, SPEED, BLOW = 50, 80, 15

---@class Sentry
---@field x number
---@field y number
---@field speech string
---@field player Player
---@field machine statewick.Machine
local Sentry = {
    SIGHT = 100,
    POSTS = { gate = { x = 120, y = 110 }, tower = { x = 520, y = 110 }, well = { x = 320, y = 280 } },
}
Sentry.__index = Sentry

---@param chart statewick.Chart
---@param player Player
---@return Sentry
function Sentry.new(chart, player)
    local self = setmetatable({ x = 320, y = 110, speech = "", player = player }, Sentry)
    self.machine = assert(statewick.machine(chart, self))
    self.machine:start()
    return self
end

---@param point Point|Player
---@return number
function Sentry:distance_to(point)
    return math.sqrt((point.x - self.x) ^ 2 + (point.y - self.y) ^ 2)
end

---@param point Point|Player
---@param stride number Away from the point, if it is negative.
function Sentry:move_toward(point, stride)
    local share = math.min(1, stride / math.max(self:distance_to(point), 0.001))
    self.x = math.max(0, math.min(640, self.x + (point.x - self.x) * share))
    self.y = math.max(0, math.min(400, self.y + (point.y - self.y) * share))
end

---@param seconds number
function Sentry:update(seconds)
    self.machine:advance_seconds(seconds)
    if self.machine:is_active("Fight") and self:distance_to(self.player) >= REACH - 20 then
        self:move_toward(self.player, SPEED * seconds)
    elseif self.machine:is_active("Flee") then
        self:move_toward(self.player, -SPEED * seconds)
    end
end

---@param key string
function Sentry:suffer(key)
    if self.player.health == 0 or self:distance_to(self.player) >= REACH then
        return
    elseif key == "space" then
        self.machine:set("health", self.machine:get("health") - BLOW)
    elseif key == "s" then
        self.machine:send("stun")
    end
end

---@return boolean
function Sentry:seesPlayer()
    return self.player.health > 0 and self:distance_to(self.player) < Sentry.SIGHT
end

---A task. Each yield waits for the next frame, and gives its milliseconds.
---@param place string
---@return boolean
function Sentry:walkTo(place)
    while self:distance_to(Sentry.POSTS[place]) > 0.001 do
        self:move_toward(Sentry.POSTS[place], SPEED * coroutine.yield() / 1000)
    end
    return true
end

---@param text string
function Sentry:say(text) self.speech = text end

function Sentry:callBackup() self.speech = self.speech .. " To arms!" end

---@param amount integer
function Sentry:dealDamage(amount)
    if self:distance_to(self.player) < REACH then
        self.player.health = math.max(0, self.player.health - amount)
    end
end

return Sentry
