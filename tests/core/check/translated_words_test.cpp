#include "core/assist/completion.h"
#include "core/base/phrase.h"
#include "core/check/check.h"
#include "core/check/quick_fixes.h"
#include "core/compile/compile.h"
#include "tests/support/case_files.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <system_error>

using namespace statewick;
using namespace statewick::test;

class TranslatedWordsTest : public QObject {
    Q_OBJECT

    /// Any Latin word that is left after this did not pass through the translator.
    static std::string withoutLetters(const char* english) {
        std::string text = english;
        std::ranges::replace_if(
            text, [](unsigned char byte) { return std::isalpha(byte) != 0; }, '~');
        return text;
    }

    static QSet<QString> wordsOf(const std::string& text) {
        static const QRegularExpression word("[A-Z]?[a-z]+|[A-Z]+");
        QSet<QString> words;
        for (const QRegularExpressionMatch& match : word.globalMatch(QString::fromStdString(text))) {
            words.insert(match.captured());
        }
        return words;
    }

    /// `content` is what the text may quote.
    static void verifyNoEnglish(const std::string& text, const std::string& content) {
        // Code that a message or a fix offers, and what the system says of a missing file.
        const std::string language = "bool int float string agent true false null and round str s " +
                                     std::make_error_code(std::errc::no_such_file_or_directory).message();
        const QSet<QString> left = wordsOf(text) - wordsOf(content + ' ' + language);
        QVERIFY2(left.isEmpty(), qPrintable(left.values().join(' ') + " in " + QString::fromStdString(text)));
    }

    /// Returns how many texts it looked at.
    static int verifyProblemsOf(const std::string& path) {
        const ChartFile file = *readChartFile(path);
        const Compilation checked = checkChart(file);
        const ChartIndex index(file.chart);
        std::string content;
        for (const ChartFile& each : checked.files) {
            content += each.path + ' ' + each.source->text();
        }
        int count = 0;
        for (const Problem& problem : checked.problems) {
            std::vector<std::string> texts{problem.where, problem.message};
            for (const QuickFix& fix : quickFixesFor(problem, checked, index)) {
                // A fix may name a new event after its target, as in `toFight`.
                static const QRegularExpression newEvent("\\bto(?=[A-Z])");
                texts.push_back(fix.title + ' ' +
                                QString::fromStdString(fix.detail).remove(newEvent).toStdString());
            }
            for (const std::string& text : texts) {
                verifyNoEnglish(text, content + ' ' + problem.clue.other);
                ++count;
            }
        }
        return count;
    }

private slots:
    void init() { setPhraseTranslator(withoutLetters); }
    void cleanup() { setPhraseTranslator(nullptr); }

    void problemsAndFixesOfTheBrokenCharts() {
        for (const std::string& path : sourceFiles("tests/fixtures/broken", ".fsm.json")) {
            QVERIFY2(verifyProblemsOf(path) > 0, path.c_str());
        }
    }

    void problemsAndFixesOfEveryCheck() {
        int count = 0;
        for (const Case& each : casesIn("tests/fixtures/cases/checks")) {
            const QTemporaryDir folder;
            count += verifyProblemsOf(each.writeInto(folder));
        }
        QVERIFY(count > 300);
    }

    void filesThatAreNoCharts() {
        for (const char* written :
             {"", "[]", "{`a` 1}", "{`a`: 1, `a`: 2}", "{'a': 1}", "{}", "{`statewick`: 9}",
              "{`statewick`: 1}", "{`statewick`: 1, `states`: 3}",
              "{`statewick`: 1, `states`: [{`name`: []}]}", "{`statewick`: 1, `variables`: [true]}",
              "{`statewick`: 1, `openEvents`: `x`}"}) {
            const Result<ChartFile> file = readChart(withQuotes(written));
            QVERIFY2(!file, written);
            verifyNoEnglish(file.error().message, std::string(written) + " states");
        }
    }

    void detailsOfCompletion() {
        const Chart chart = chartOf(R"(
            `variables`: [{`name`: `v`, `type`: `int`}], `guards`: [{`name`: `g`}], `actions`: [{`name`: `g2`}],
            `constants`: [{`name`: `c`, `value`: 1}, {`name`: `c2`, `value`: [1]}],
            `events`: [{`name`: `e`, `params`: [{`name`: `p`, `type`: `int`}]}],
            `host`: [{`name`: `q`, `returns`: `bool`}, {`name`: `q2`}],
            `states`: [{`name`: `A`, `states`: [{`name`: `B`}]}])");
        const Definition names = compileNames({chart});
        for (const std::string label :
             {"", "done.", "[", "[v ", "[in(", "[event.", "/ ", "/ send e ", "/ raise e("}) {
            const Completion completion = completeAt(label, label.size(), {chart, names, CodeRole::Label});
            QVERIFY2(!completion.candidates.empty(), label.c_str());
            for (const Candidate& candidate : completion.candidates) {
                const bool isSampleOfCode = candidate.kind == Candidate::Kind::BuiltIn &&
                                            candidate.detail.starts_with(candidate.insertion);
                if (!isSampleOfCode) {
                    verifyNoEnglish(candidate.detail, "p");
                }
            }
        }
    }
};

STATEWICK_SUITE(TranslatedWordsTest)
#include "translated_words_test.moc"
