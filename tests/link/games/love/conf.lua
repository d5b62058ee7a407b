-- luacheck: globals love

-- With none of these it needs no display and no sound card.
function love.conf(settings)
    local unwanted = { "window", "graphics", "audio", "sound", "video", "joystick", "keyboard", "mouse", "touch" }
    for _, name in ipairs(unwanted) do
        settings.modules[name] = false
    end
end
