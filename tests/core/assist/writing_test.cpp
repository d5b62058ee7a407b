#include "core/assist/code_quick_fixes.h"
#include "core/assist/colouring.h"
#include "core/assist/completion.h"
#include "core/assist/naming.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <random>

using namespace statewick;
using namespace statewick::test;

class WritingTest : public QObject {
    Q_OBJECT

    const ChartIndex m_index{chartOf(R"(
        `variables`: [{`name`: `hp`, `type`: `int`}, {`name`: `hpMax`, `type`: `int`}, {`name`: `größe`, `type`: `float`}],
        `constants`: [{`name`: `barks`, `value`: [`Halt`]}],
        `events`: [{`name`: `hit`, `params`: [{`name`: `damage`, `type`: `int`}]}, `attack.heavy`, `wake up`,
                   {`name`: `heal`, `params`: [{`name`: `dose`, `type`: `int`}]}],
        `host`: [{`name`: `seesHero`, `returns`: `bool`}, {`name`: `say`, `params`: [{`name`: `text`, `type`: `string`}]}],
        `guards`: [{`name`: `brave`, `is`: `hp > 3`}], `actions`: [{`name`: `bark`, `do`: `hp = 1`}],
        `states`: [{`name`: `Calm`, `states`: [{`name`: `Walk home`}]}, {`name`: `Fight`}])")};
    const Definition m_names = compileNames({m_index.chart()});
    const CodeSite m_label{m_index.chart(), m_names, CodeRole::Label};

    static void rows(std::initializer_list<std::pair<const char*, const char*>> all) {
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("expected");
        for (const auto& [label, expected] : all) {
            QTest::newRow(label) << label << expected;
        }
    }

    /// Every span lies in the text, and each fix that declares or rewrites can be applied.
    void probe(const std::string& text, std::size_t cursor, const CodeSite& site) const {
        std::size_t coloured = 0;
        for (const StyledSpan& tinted : colourCode(text, site.role)) {
            QVERIFY2(coloured <= tinted.span.begin && tinted.span.end <= text.size(), text.c_str());
            coloured = tinted.span.end;
        }
        const Completion completion = completeAt(text, cursor, site);
        QVERIFY2(completion.candidates.empty() || completion.word.touches(cursor), text.c_str());
        for (const Candidate& candidate : completion.candidates) {
            const std::string completed =
                completion.word.replacedIn(text, completion.insertionOf(candidate, text));
            QCOMPARE(validUtf8Length(completed), completed.size());
        }
        for (const Mistake& mistake : reviewCode(text, site)) {
            QVERIFY2(mistake.error.span.begin <= mistake.error.span.end &&
                         mistake.error.span.end <= text.size(),
                     text.c_str());
            QVERIFY(mistake.isUnfinished(text, cursor) || !mistake.error.span.touches(cursor));
            for (const CodeQuickFix& fix : codeQuickFixesFor(mistake, text, site)) {
                QVERIFY2(fix.missing || fix.text.value_or(text) != text, text.c_str());
            }
        }
        if (const std::optional<Place> named = namedAt(text, cursor, site, m_index)) {
            QVERIFY(!nameOf(m_index, *named).empty());
        }
        const Result<Extraction> extraction = extractionOf(text, {cursor, text.size()}, site, {});
        QVERIFY(!extraction || !trimmed(extraction->piece).empty());
    }

private slots:
    void coloursByMeaning() {
        const std::string text = "hit, b [not in(Calm) and hp > 2s] / say('x'); send a.b after 1";
        std::string tints;
        for (const StyledSpan& tinted : colourCode(text, CodeRole::Label)) {
            tints += "ESnCK#T."[static_cast<int>(tinted.tint)];
        }
        QCOMPARE(tints, "E.E.KK.S.Kn.#..C.T..KE.EK#");
    }

    void completesInContext_data() {
        rows({{"h", "hit|heal"},
              {"a", "attack.heavy|after "},
              {"hit, a", "attack.heavy"},
              {"wake u", "wake up"},
              {"tick", "@tick"},
              {"done.state.C", "done.state.Calm"},
              {"after h", "hp|hpMax"},
              {"[b", "brave|barks["},
              {"[hero", "seesHero"},
              {"[grö", "größe"},
              {"[hp > 1 a", "and "},
              {"[in(", "Calm)|\"Walk home\")|Fight)"},
              {"hit [event.", "damage|name|sender|dt"},
              {"[event.d", "damage|dose|dt"},
              {"/ b", "bark()"},
              {"/ s", "say(|send "},
              {"/ hp = 1; if s", "seesHero|str(|self"},
              {"/ raise h", "hit(|heal("},
              {"/ send attack.h", "attack.heavy"},
              {"/ raise hit(", "damage: "},
              {"/ raise hit(damage: hpM", "hpMax"},
              {"/ send hit(damage: 1) af", "after "},
              {"/ say('h", ""},
              {"[hp", ""},
              {"hit", ""},
              {"after 2", ""}});
    }

    void completesInContext() {
        QFETCH(QString, label);
        QFETCH(QString, expected);
        const std::string text = label.toStdString();
        const Completion completion = completeAt(text, text.size(), m_label);
        std::vector<std::string> offered;
        for (const Candidate& candidate : completion.candidates) {
            offered.push_back(completion.insertionOf(candidate, text));
        }
        QCOMPARE(completion.opensUnasked ? join(offered, "|") : "", expected.toStdString());
    }

    void aCompletionDoesNotRepeatTheBracketThatFollows() {
        const std::string text = "[in(Fi)]";
        const Completion completion = completeAt(text, 6, m_label);
        QCOMPARE(completion.word.replacedIn(text, completion.insertionOf(completion.candidates.at(0), text)),
                 "[in(Fight)]");
    }

    void findsEveryUnknownName_data() {
        rows({{"hit, attack, @tick [brave] / bark()", ""},
              {"a, b [c and d(e)] / f = g; h(i); raise j(k: l) ", "a|b|c|d|e|f|g|h|i|j|l"},
              {"hit [in(Nowhere) or event.x > y[z]]", "Nowhere|x|y|z"},
              {"done.state.Nowhere", "done.state.Nowhere"},
              {"else", ""}});
    }

    void findsEveryUnknownName() {
        QFETCH(QString, label);
        QFETCH(QString, expected);
        const std::string text = label.toStdString();
        std::vector<std::string> found;
        for (const Mistake& mistake : reviewCode(text, m_label)) {
            found.emplace_back(mistake.error.span.of(text));
        }
        QCOMPARE(join(found, "|"), expected.toStdString());
    }

    void offersQuickFixes_data() {
        rows({{"jump", "event"},
              {"hti", "hit|event"},
              {"[tired]", "bool variable|bool game query|named guard"},
              {"[fuel < 0.5]", "float variable|float game query|float constant"},
              {"[fuel + 1 > 2]", "int variable|int game query|int constant"},
              {"[near('wolf')]", "bool game query"},
              {"/ mood = 'sad'", "string variable"},
              {"/ alive = hp > 0", "bool variable"},
              {"/ say(lines[0])", "string list"},
              {"/ wave()", "game command|named action"},
              {"/ raise flee(speed: 1.5)", "event"},
              {"hit [event.critical]", "bool param of hit"},
              {"/ raise hit(damage: 1, by: self)", "agent param of hit"},
              {"hit [damage > 1]", "hit [event.damage > 1]"},
              {"[in(Fihgt) and not in(Fihgt)]", "[in(Fight) and not in(Fight)]"},
              {"[hp = 1]", "[hp == 1]"},
              {"[hp]", "[hp != 0]"},
              {"/ hp == 1", "/ hp = 1"},
              {"/ hp = größe", "/ hp = round(größe)"},
              {"/ say(hp)", "/ say(str(hp))"},
              {"/ say('hi)", "/ say('hi')"},
              {"/ say(“hi”)", "/ say(\"hi\")"},
              {"/ hp = 1 bark()", "/ hp = 1; bark()"},
              {"/ raise hit(2)", "/ raise hit(damage: 2)"},
              {"/ send heal( max(hp, 1) ) after 1s", "/ send heal(dose: max(hp, 1)) after 1s"},
              {"after 2 seconds", "after 2s"},
              {"after 1.5", "after 1.5s"},
              {"after 2", "after 2s"}});
    }

    void offersQuickFixes() {
        QFETCH(QString, label);
        QFETCH(QString, expected);
        const std::string text = label.toStdString();
        std::vector<std::string> offered;
        for (const CodeQuickFix& fix : codeQuickFixesFor(reviewCode(text, m_label).at(0), text, m_label)) {
            offered.push_back(fix.text.value_or(fix.detail));
            const Chart chart = fix.missing ? withDeclared(m_index.chart(), *fix.missing) : m_index.chart();
            const Definition names = compileNames({chart});
            QVERIFY2(reviewCode(fix.text.value_or(text), {chart, names, CodeRole::Label}).empty(),
                     offered.back().c_str());
        }
        QCOMPARE(join(offered, "|"), expected.toStdString());
    }

    void aGameCallIsDeclaredWithTheParamsThatItIsGiven() {
        const std::string text = "/ shout('hi', 2)";
        const CodeQuickFix fix = codeQuickFixesFor(reviewCode(text, m_label).at(0), text, m_label).at(0);
        const Declaration declared = fix.missing.value_or(MissingDeclaration()).declaration;
        QCOMPARE(declared.name, "shout");
        QCOMPARE(declared.params.size(), 2U);
        QCOMPARE(declared.params[0].type, Type::String);
        QCOMPARE(declared.params[1].type, Type::Int);
    }

    void theFirstFixesOfAllNewNamesAgree_data() {
        rows({{"/ walkTo(posts[post])", ""}, {"/ goal = posts[0]", ""}, {"/ raise go(place: posts[0])", ""}});
    }

    void theFirstFixesOfAllNewNamesAgree() {
        QFETCH(QString, label);
        const std::string text = label.toStdString();
        Chart chart = m_index.chart();
        for (const Mistake& mistake : reviewCode(text, m_label)) {
            const CodeQuickFix fix = codeQuickFixesFor(mistake, text, m_label).at(0);
            QVERIFY2(fix.missing, fix.title.c_str());
            chart = withDeclared(chart, fix.missing.value_or(MissingDeclaration()));
        }
        QVERIFY(reviewCode(text, {chart, compileNames({chart}), CodeRole::Label}).empty());
    }

    void paramsAreNamedAfterTheArguments_data() {
        rows({{"/ shake(hp, event.damage)", "int hp, int damage"},
              {"/ shake(2, hp, hp, 'x')", "int value, int hp, int hp2, string value2"},
              {"/ shake(-hp, round(größe), event.dose * 2, barks[0])",
               "int hp, int größe, int dose, string barks"},
              {"/ shake(seesHero(), not brave, self, len(barks))",
               "bool seesHero, bool value, agent value2, int value3"},
              {"[near(event.sender)]", "agent sender"},
              {"/ raise flee(größe, event.damage, event.sender)", "float größe, int damage, agent value"},
              {"heard(text, damage, far) / say(event.text)", "string text, int damage, int far"}});
    }

    void paramsAreNamedAfterTheArguments() {
        QFETCH(QString, label);
        QFETCH(QString, expected);
        const auto lastFixOf = [this](const std::string& text) {
            const std::vector<CodeQuickFix> fixes =
                codeQuickFixesFor(reviewCode(text, m_label).at(0), text, m_label);
            return fixes.at(fixes.size() - 1);
        };
        // An event's arguments are given their names first.
        const std::string text = lastFixOf(label.toStdString()).text.value_or(label.toStdString());
        const MissingDeclaration missing = lastFixOf(text).missing.value_or(MissingDeclaration());
        std::vector<std::string> params;
        for (const Declaration& param : missing.declaration.params) {
            params.push_back(std::string(wordFor(param.type.value_or(Type::Int))) + ' ' + param.name);
        }
        QCOMPARE(QString::fromStdString(join(params, ", ")), expected);
        const Chart chart = withDeclared(m_index.chart(), missing);
        QVERIFY(reviewCode(text, {chart, compileNames({chart}), CodeRole::Label}).empty());
    }

    void noPrefixOfSoundCodeIsAFinishedMistake() {
        const std::string text =
            "hit, attack.heavy [hpMax >= 10 && not in(Calm) or event.damage != 1] / say('hi'); hp -= min(1, "
            "event.damage); "
            "if brave { bark() } else { raise hit(damage: 2) }; send heal(dose: 1) after 2s";
        std::vector<std::string> nagged;
        for (std::size_t length = 1; length <= text.size(); ++length) {
            const std::string typed = text.substr(0, length);
            for (const Mistake& mistake : reviewCode(typed, m_label)) {
                if (!mistake.isUnfinished(typed, length)) {
                    nagged.push_back(typed.substr(length - std::min<std::size_t>(length, 14)));
                }
            }
        }
        QCOMPARE(nagged, std::vector<std::string>{});
    }

    void takesEveryPrefixOfAnyText() {
        const std::vector<std::string> parts =
            split("hit| |hp|größe|状態|😀|“|[|]|/|(|)|{|}|,|;|.|\n|'|\"|\\|after |in(|event.|raise |send |if "
                  "|else| to |2|1.5|s|=|+|:|"
                  "&|done.state.|Calm|say|barks|not |damage|\u00A0",
                  '|');
        std::mt19937 random(7);
        for (int round = 0; round < 400 && !QTest::currentTestFailed(); ++round) {
            const CodeSite site{m_index.chart(), m_names,
                                static_cast<CodeRole>(round % 2 == 0 ? 0 : random() % 8)};
            std::string text;
            std::vector<std::size_t> cursors{0};
            for (int count = 0; count < 10; ++count) {
                text += parts[random() % parts.size()];
                cursors.push_back(text.size());
                probe(text, text.size(), site);
                probe(text, cursors[random() % cursors.size()], site);
            }
        }
    }
};

STATEWICK_SUITE(WritingTest)
#include "writing_test.moc"
