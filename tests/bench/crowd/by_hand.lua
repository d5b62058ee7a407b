-- What enemy.fsm.json does, as a programmer would write it.
local PATROL, ALERT, WAITING, CHASE, WINDUP, RECOVER, FLEE, DYING, DEAD = 0, 1, 2, 3, 4, 5, 6, 7, 8
local NEVER = 2147483647

local ByHand = {}
ByHand.__index = ByHand

function ByHand.new(host, seed)
    local self = setmetatable({ host = host, random = seed + 1, state = PATROL, due = NEVER }, ByHand)
    self:reset()
    return self
end

function ByHand:reset() self.now, self.hp, self.cooled = 0, 10, NEVER end

function ByHand:start()
    self:enter(PATROL, "walk")
    self:poll()
end

function ByHand:send(_, params)
    if self.state < DYING then
        self.hp = math.max(0, self.hp - params.damage)
        self:poll()
    end
end

function ByHand:advance(dt)
    local last = self.now + dt
    while self.due <= last or self.cooled <= last do
        self.now = math.min(self.due, self.cooled)
        if self.cooled == self.now then
            self.cooled = NEVER
        else
            self:expire()
        end
        self:poll()
    end
    self.now = last
    local state = self.state
    if state == PATROL then
        self.host:wander(dt)
    elseif state == CHASE then
        self.host:approach(dt)
    elseif state == FLEE then
        self.host:retreat(dt)
    end
    self:poll()
end

function ByHand:enter(state, clip, length)
    self.state, self.due = state, length and self.now + length or NEVER
    self.host:anim(clip)
end

function ByHand:poll()
    local state, host = self.state, self.host
    if state >= DYING then
        return
    elseif self.hp == 0 then
        self:enter(DYING, "die", 600)
    elseif state == PATROL and host:distance() < 180 then
        self:enter(ALERT, "look", 400)
    elseif state == CHASE and host:distance() < 28 and self.cooled == NEVER then
        self:enter(WINDUP, "windup", 300)
    elseif state == CHASE and host:distance() > 270 then
        self:enter(PATROL, "walk")
    elseif state >= CHASE and state <= RECOVER and self.hp <= 3 then
        self:enter(FLEE, "flee", 3000)
    else
        return
    end
    self:poll()
end

function ByHand:expire()
    local state, host = self.state, self.host
    if state == RECOVER or (state == ALERT and host:distance() < 180) then
        self:enter(CHASE, "run")
    elseif state == ALERT then
        self.state, self.due = WAITING, self.now + 1600
    elseif state == WINDUP then
        self.random = self.random * 48271 % 2147483647
        host:strike(1 + self.random % 3)
        self.cooled = self.now + 1200
        self:enter(RECOVER, "recover", 250)
    elseif state == DYING then
        self.state, self.due = DEAD, NEVER
        host:despawn()
    else
        self.hp = state == FLEE and math.min(10, self.hp + 2) or self.hp
        self:enter(PATROL, "walk")
    end
end

return ByHand
