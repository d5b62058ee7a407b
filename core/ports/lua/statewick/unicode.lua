-- A Lua string may hold any bytes, but the editor reads only UTF-8.
local unicode = {}

local REPLACEMENT = "\239\191\189"
---These leave out overlong forms, surrogates, and what is past U+10FFFF.
local CHARACTERS = {
    "^[\194-\223][\128-\191]", "^[\225-\236\238\239][\128-\191][\128-\191]", "^\224[\160-\191][\128-\191]",
    "^\237[\128-\159][\128-\191]", "^\240[\144-\191][\128-\191][\128-\191]",
    "^[\241-\243][\128-\191][\128-\191][\128-\191]", "^\244[\128-\143][\128-\191][\128-\191]",
}

---@type fun(bytes: string, at: integer): string?
local function character_at(bytes, at)
    for position = 1, #CHARACTERS do
        local character = bytes:match(CHARACTERS[position], at)
        if character then
            return character
        end
    end
    return nil
end

---@type fun(bytes: string): string
local function mended_run(bytes)
    local characters, at = {}, 1
    while at <= #bytes do
        local character = character_at(bytes, at)
        characters[#characters + 1] = character or REPLACEMENT
        at = at + (character and #character or 1)
    end
    return table.concat(characters)
end

---Puts U+FFFD for each byte that is no part of a character.
---@param text string
---@return string
function unicode.mended(text)
    -- One anchored match is much faster than a search from each byte.
    local _, last_plain = text:find("^[\1-\127]*")
    return last_plain == #text and text or (text:gsub("[\128-\255]+", mended_run))
end

return unicode
