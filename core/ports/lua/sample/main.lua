-- A LÖVE game. Export the example Sentry into this folder first, for the Lua runtime.
-- luacheck: globals love
local Sentry = require("sentry")
local statewick = require("statewick")

local SPEED = 160
local MOODS = { calm = { 0.85, 0.79, 0.64 }, angry = { 0.88, 0.32, 0.24 }, afraid = { 0.95, 0.83, 0.21 } }
local GREY = { 0.45, 0.45, 0.45 }

local player = { x = 40, y = 340, health = 100 }
local sentry = Sentry.new(assert(statewick.load((love.filesystem.read("sentry.json")))), player)

---@type fun(less: string, more: string): integer
local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

---@param seconds number
function love.update(seconds)
    local x, y = axis("left", "right"), axis("up", "down")
    local stride = player.health > 0 and SPEED * seconds / math.max(1, math.sqrt(x * x + y * y)) or 0
    player.x = math.max(0, math.min(640, player.x + x * stride))
    player.y = math.max(0, math.min(400, player.y + y * stride))
    sentry:update(seconds)
end

---@param key string
function love.keypressed(key) sentry:suffer(key) end

---@type fun(at: Point|Player|Sentry, radius: number, colour: number[])
local function disc(at, radius, colour)
    love.graphics.setColor(colour)
    love.graphics.circle("fill", at.x, at.y, radius)
end

---@type fun(text: string, x: number, y: number)
local function write(text, x, y)
    love.graphics.setColor(1, 1, 1)
    love.graphics.printf(text, math.floor(x) - 320, math.floor(y) - 12, 640, "center")
end

function love.draw()
    love.graphics.clear(0.2, 0.33, 0.22)
    for _, post in pairs(Sentry.POSTS) do
        disc(post, 6, GREY)
    end
    local machine = sentry.machine
    disc(sentry, Sentry.SIGHT, { 1, 1, 1, 0.08 })
    disc(sentry, 14, machine:status() == "running" and MOODS[machine:get("mood")] or GREY)
    disc(player, 10, player.health > 0 and { 0.44, 0.7, 1 } or GREY)
    write(sentry.speech, sentry.x, sentry.y - 24)
    local state = machine:active_leaves()[1]
    write(("You: %d    Sentry: %d, %s"):format(player.health, machine:get("health"), state), 320, 24)
    write("The arrows walk. Close by, Space strikes and S stuns.", 320, 388)
end
