#include "core/base/phrase.h"

#include <atomic>

namespace statewick {

namespace {

std::atomic<PhraseTranslator> installedTranslator = nullptr;

} // namespace

void setPhraseTranslator(PhraseTranslator translator) {
    installedTranslator = translator;
}

std::string fillPhrase(const char* english, std::initializer_list<PhrasePart> parts) {
    const PhraseTranslator translator = installedTranslator;
    const std::string translation = translator ? translator(english) : std::string();
    std::string_view rest = translation.empty() ? std::string_view(english) : translation;

    std::string text;
    std::size_t next = 0;
    for (std::size_t brace = rest.find('{'); brace != std::string_view::npos; brace = rest.find('{')) {
        text += rest.substr(0, brace);
        rest.remove_prefix(brace);
        const bool isPlain = rest.starts_with("{}");
        const bool isNumbered = rest.size() > 2 && rest[1] >= '0' && rest[1] <= '9' && rest[2] == '}';
        const std::size_t part = isNumbered ? static_cast<std::size_t>(rest[1] - '0') : next;
        if ((isPlain || isNumbered) && part < parts.size()) {
            text += parts.begin()[part].text();
            rest.remove_prefix(isPlain ? 2 : 3);
            next = part + 1;
        } else {
            text += '{';
            rest.remove_prefix(1);
        }
    }
    return text += rest;
}

} // namespace statewick
