#include "tests/support/damage.h"

#include "core/base/text.h"
#include "core/files/read_file.h"

#include <QRegularExpression>

#include <random>
#include <vector>

namespace statewick::test {

void forEachDamaged(const std::string& text, int rounds, const std::function<void(const std::string&)>& use) {
    std::vector<std::pair<std::size_t, std::size_t>> words;
    const QString bytes = QString::fromLatin1(text.c_str());
    for (const QRegularExpressionMatch& word : QRegularExpression("[\\w@*]+").globalMatch(bytes)) {
        words.emplace_back(word.capturedStart(), word.capturedLength());
    }
    std::mt19937 random(1);
    for (int round = 0; round < rounds; ++round) {
        const auto [at, length] = words[random() % words.size()];
        const auto [otherAt, otherLength] = words[random() % words.size()];
        std::string damaged = text;
        if (round % 8 == 0) {
            damaged.replace(random() % text.size(), random() % 9, 1, static_cast<char>(random()));
        } else if (text[at] >= '0' && text[at] <= '9') {
            damaged.replace(at, length, std::to_string(static_cast<int>(random() % 24) - 2));
        } else {
            damaged.replace(at, length, text, otherAt, otherLength);
        }
        if (const Result<std::string> decoded = decodeText(damaged)) {
            use(*decoded);
        }
    }
}

} // namespace statewick::test
