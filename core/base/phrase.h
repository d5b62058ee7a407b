#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace statewick {

/// Gives the user's language for an English text. It is called from any thread.
using PhraseTranslator = std::string (*)(const char* english);

/// Until this is called, every phrase is English, as games and the command line need.
void setPhraseTranslator(PhraseTranslator translator);

/// What stands in for a `{}` of a phrase.
class PhrasePart {
public:
    PhrasePart(std::string_view text) : m_text(text) {}
    // Qt's moc cannot read <concepts>.
    template <typename Number, typename = std::enable_if_t<std::is_integral_v<Number>>>
    PhrasePart(Number number) : m_text(std::to_string(number)) {}
    PhrasePart(char letter) : m_text(1, letter) {}

    const std::string& text() const { return m_text; }

private:
    std::string m_text;
};

std::string fillPhrase(const char* english, std::initializer_list<PhrasePart> parts);

/// Words for a person to read. Each `{}` takes the next part, and a translation may reorder them as `{0}`,
/// `{1}`. Any other brace is text. `english` must be a literal, for that is how translators get it.
template <class... Parts>
std::string phrase(const char* english, const Parts&... parts) {
    return fillPhrase(english, {PhrasePart(parts)...});
}

/// Marks a literal for translators where it is kept in English, as in a table. phraseOf() translates it.
constexpr const char* phraseForLater(const char* english) {
    return english;
}

inline std::string phraseOf(std::string_view marked) {
    return fillPhrase(std::string(marked).c_str(), {});
}

} // namespace statewick
