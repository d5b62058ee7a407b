-- 2,000 enemies that close in, fight, flee, die and come back. See games.mjs.
local ByHand = require("by_hand")
local statewick = require("statewick")

local COUNT = 2000
local BATCH = 20
local HIT = { damage = 2 }

local Enemy = {}
Enemy.__index = Enemy

function Enemy.new(chart, index)
    local self = setmetatable({ index = index, away = 200 + index % 200, is_gone = false }, Enemy)
    self.machine = os.getenv("STATEWICK_BY_HAND") and ByHand.new(self, index)
        or assert(statewick.machine(chart, self, { seed = index }))
    self.machine:start()
    return self
end

function Enemy:distance() return self.away end

function Enemy:wander(dt) self.away = self.away - 0.05 * dt end

function Enemy:approach(dt) self.away = math.max(10, self.away - 0.1 * dt) end

function Enemy:retreat(dt) self.away = self.away + 0.1 * dt end

function Enemy.strike() end

function Enemy.anim() end

function Enemy:despawn() self.is_gone = true end

function Enemy:play(frame)
    self.machine:advance(16)
    if self.is_gone then
        self.is_gone, self.away = false, 200 + self.index % 200
        self.machine:reset()
        self.machine:start()
    elseif self.away < 30 and (frame + self.index) % 97 == 0 then
        self.machine:send("hit", HIT)
    end
end

local port = tonumber(os.getenv("STATEWICK_PORT") or "")
local link = port and statewick.link({ port = port })
local chart = assert(statewick.load(assert(io.open("enemy.json", "rb")):read("*a")))
local enemies = {}
for index = 0, COUNT - 1 do
    enemies[index + 1] = Enemy.new(chart, index)
end
io.stdout:setvbuf("line")
local frame = 0
while true do
    collectgarbage("stop")
    local in_machines, in_poll, kilobytes = 0, 0, collectgarbage("count")
    for _ = 1, BATCH do
        local began = os.clock()
        for position = 1, COUNT do
            enemies[position]:play(frame)
        end
        local played = os.clock()
        if link then
            link:poll()
        end
        in_machines, in_poll, frame = in_machines + played - began, in_poll + os.clock() - played, frame + 1
    end
    -- The collector now does the work that it was kept from.
    local garbage, began, distances = collectgarbage("count") - kilobytes, os.clock(), 0
    if garbage >= 1 then
        collectgarbage("step", math.floor(garbage))
    end
    in_machines = in_machines + os.clock() - began
    for position = 1, COUNT do
        distances = distances + enemies[position].away
    end
    print(("%.0f %.0f %.0f %.0f"):format(
        in_machines * 1e9 / BATCH, in_poll * 1e9 / BATCH, garbage * 1024 / BATCH, distances * 1000))
end
