-- As main.lua, with the LÖVE sample's own as game.lua, this plays it through its keys. It has no window.
-- luacheck: globals love
local Sentry = require("sentry")

local held, sentry, make = {}, nil, Sentry.new
love.keyboard = { isDown = function(key) return held[key] end }
love.graphics = setmetatable({}, { __index = function() return function() end end })
function Sentry.new(...)
    sentry = make(...)
    return sentry
end

local function play_until(is_done, chases)
    for _ = 1, 5000 do
        if is_done() then
            return
        end
        local x, y = sentry.x - sentry.player.x, sentry.y - sentry.player.y
        held = chases and { left = x < -15, right = x > 15, up = y < -15, down = y > 15 } or {}
        love.update(1 / 60)
        love.draw()
    end
end

function love.run()
    require("game")
    local machine = sentry.machine
    play_until(function() return machine:get("post") > 0 end)
    print("at the gate: " .. tostring(sentry:distance_to(Sentry.POSTS.gate) < 1))
    play_until(function() return sentry.player.health < 100 end, true)
    print(sentry.speech .. " You have " .. sentry.player.health)
    love.keypressed("s")
    print(machine:active_leaves()[1])
    for _ = 1, 5 do
        love.keypressed("space")
    end
    play_until(function() return sentry.speech:find("^Only") end, true)
    print(sentry.speech)
    love.keypressed("space")
    love.keypressed("space")
    play_until(function() return machine:status() ~= "running" end)
    print(machine:active_leaves()[1])
    return function() return 0 end
end
