#include "core/export/source_text.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace statewick::inline exports {
namespace {

/// Of C++, C#, JavaScript and Lua, and the lower-case macros of C libraries.
constexpr std::string_view keywordList =
    "abstract alignas alignof alloca and and_eq arguments as asm assert auto await base bitand bitor bool "
    "break byte case catch char char8_t char16_t char32_t checked class co_await co_return co_yield compl "
    "concept const const_cast consteval constexpr constinit continue debugger decimal decltype default "
    "delegate delete do double dynamic_cast else elseif end enum errno eval event explicit export extends "
    "extern false finally fixed float for foreach friend function goto i386 if implements implicit import "
    "in inline instanceof int interface internal is let linux local lock long mutable namespace new nil "
    "noexcept not not_eq null nullptr object offsetof operator or or_eq out override package params "
    "private protected public readonly ref register reinterpret_cast repeat requires return sbyte sealed "
    "self setjmp short signed sizeof stackalloc static static_assert static_cast stderr stdin stdout "
    "string struct super switch template then this thread_local throw true try typedef typeid typename "
    "typeof uint ulong unchecked union unix unsafe unsigned until ushort using var virtual void volatile "
    "wchar_t while with xor xor_eq yield";

bool isKeyword(std::string_view word) {
    static const std::vector<std::string> words = split(keywordList, ' ');
    return std::ranges::find(words, word) != words.end();
}

bool isUpperAscii(char32_t letter) {
    return letter >= 'A' && letter <= 'Z';
}
bool isLowerAscii(char32_t letter) {
    return letter >= 'a' && letter <= 'z';
}

std::string inCase(std::string word, bool isUpper) {
    for (char& letter : word) {
        if (isUpper ? isLowerAscii(letter) : isUpperAscii(letter)) {
            letter = static_cast<char>(letter ^ ('a' ^ 'A'));
        }
    }
    return word;
}

/// Latin letters lose their accents, and those of other scripts become words such as "u4e2d".
std::string withAsciiLetters(std::string_view text) {
    constexpr char32_t firstAccented = 0xC0;
    constexpr std::string_view unaccented =
        "AAAAAAACEEEEIIIIDNOOOOO OUUUUYTsaaaaaaaceeeeiiiidnooooo ouuuuyty";
    std::string ascii;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t letter = nextCodePoint(text, offset);
        if (letter < firstAccented) {
            ascii += letter < 0x80 ? static_cast<char>(letter) : ' ';
        } else if (letter < firstAccented + unaccented.size()) {
            ascii.append(letter == U'ß' ? 2 : 1, unaccented[letter - firstAccented]);
        } else {
            ascii += fmt::format(" u{:x} ", static_cast<std::uint32_t>(letter));
        }
    }
    return ascii;
}

/// In lower case. "seesHero" has two, as has "TASK_STARTED".
std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words;
    char previous = ' ';
    for (const char letter : withAsciiLetters(text)) {
        const bool isInWord = isUpperAscii(letter) || isLowerAscii(letter) || isDigit(letter);
        if (isInWord && (previous == ' ' || (isUpperAscii(letter) && !isUpperAscii(previous)))) {
            words.emplace_back();
        }
        if (isInWord) {
            words.back() += inCase({letter}, false);
        }
        previous = isInWord ? letter : ' ';
    }
    return words;
}

/// Controls, line ends, and the marks that reorder or hide text.
bool mustBeEscaped(char32_t letter) {
    return letter < 0x20 || (letter >= 0x7F && letter <= 0x9F) || (letter >= 0x200B && letter <= 0x200F) ||
           (letter >= 0x2028 && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069) ||
           letter == 0xFEFF;
}

std::string escapeOf(char32_t letter, std::string_view bytes, SourceLanguage language) {
    if (letter == '\n' || letter == '\t') {
        return letter == '\n' ? "\\n" : "\\t";
    }
    if (language != SourceLanguage::Cpp && language != SourceLanguage::Lua) {
        return fmt::format("\\u{:04x}", static_cast<std::uint32_t>(letter));
    }
    std::string escape;
    for (const unsigned char byte : bytes) {
        escape +=
            language == SourceLanguage::Cpp ? fmt::format("\\{:03o}", byte) : fmt::format("\\{:03}", byte);
    }
    return escape;
}

} // namespace

std::string stringLiteral(std::string_view text, SourceLanguage language) {
    std::string literal = "\"";
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const char32_t letter = nextCodePoint(text, offset);
        const std::string_view bytes = text.substr(start, offset - start);
        const bool beginsTrigraph = language == SourceLanguage::Cpp && letter == '?' && literal.back() == '?';
        if (letter == '"' || letter == '\\' || beginsTrigraph) {
            literal += '\\';
        }
        literal += mustBeEscaped(letter) ? escapeOf(letter, bytes, language) : std::string(bytes);
    }
    return literal + '"';
}

std::string identifierFor(std::string_view text, NameCase style, std::string_view prefix) {
    // C# takes no identifier longer than 512.
    constexpr std::size_t longest = 200;
    std::vector<std::string> words = wordsOf(text);
    if (words.empty()) {
        words.emplace_back("unnamed");
    }
    if (!prefix.empty() || isDigit(words.front().front())) {
        words.emplace(words.begin(), prefix.empty() ? "the" : prefix);
    }
    if (style == NameCase::Snake || style == NameCase::UpperSnake) {
        return inCase(join(words, "_").substr(0, longest), style == NameCase::UpperSnake);
    }
    for (std::size_t index = style == NameCase::Camel ? 1 : 0; index < words.size(); ++index) {
        words[index].front() = inCase({words[index].front()}, true).front();
    }
    return join(words, "").substr(0, longest);
}

std::vector<std::string> distinctIdentifiers(const std::vector<std::string>& texts, NameCase style,
                                             std::string_view prefix,
                                             const std::vector<std::string>& reserved) {
    std::unordered_set<std::string> taken;
    for (const std::string& name : reserved) {
        taken.insert(inCase(name, false));
    }
    // Each takes its own name if it can before any takes a number, which might be another's name.
    std::vector<std::string> names;
    std::vector<std::size_t> namesakes;
    for (const std::string& text : texts) {
        std::string& name = names.emplace_back(identifierFor(text, style, prefix));
        name += isKeyword(name) ? "_" : "";
        if (!taken.insert(inCase(name, false)).second) {
            namesakes.push_back(names.size() - 1);
        }
    }
    std::unordered_map<std::string, int> lastNumbers;
    for (const std::size_t index : namesakes) {
        const std::string stem = names[index].ends_with('_') ? names[index] : names[index] + '_';
        int& number = lastNumbers.try_emplace(inCase(stem, false), 1).first->second;
        do {
            names[index] = stem + std::to_string(++number);
        } while (!taken.insert(inCase(names[index], false)).second);
    }
    return names;
}

bool isPlainKey(std::string_view text) {
    const auto suits = [](char letter) {
        return isUpperAscii(letter) || isLowerAscii(letter) || isDigit(letter) || letter == '_';
    };
    return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, suits) && !isKeyword(text);
}

std::string luaKey(std::string_view text) {
    // `event` is a keyword only of C#, and a key of every row of a table.
    return isPlainKey(text) || text == "event" ? std::string(text)
                                               : '[' + stringLiteral(text, SourceLanguage::Lua) + ']';
}

} // namespace statewick::inline exports
