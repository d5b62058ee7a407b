#include "core/runtime/machine/machine.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <cmath>
#include <random>

using namespace statewick;
using namespace statewick::test;

class SavingTest : public QObject {
    Q_OBJECT

    using Replacements = std::initializer_list<std::pair<const char*, const char*>>;
    using Texts = std::vector<std::string>;

    const std::string m_save = bytesOf(sourcePath("tests/fixtures/frozen/sentry.save-1.json"));

    static std::string edited(std::string text, Replacements edits) {
        for (const auto& [from, to] : edits) {
            text = replaced(text, withQuotes(from), withQuotes(to));
        }
        return text;
    }

    static Machine sentry(Replacements edits = {}) {
        const std::string text = edited(bytesOf(sourcePath("tests/fixtures/frozen/sentry.fsm.json")), edits);
        const std::size_t first = text.find("\"name\"");
        return Machine(programOf(text.substr(first, text.rfind('}') - first)));
    }

    static void runFor(Machine& machine, std::int64_t milliseconds) {
        machine.advance(milliseconds);
        while (!machine.queue().empty()) {
            machine.step();
        }
    }

private slots:
    void writesTheFrozenSample() {
        Machine machine = sentry();
        machine.start({{"foe", Value::agent("wolf")}});
        runFor(machine, 10'000);
        machine.send("greeted");
        machine.step();
        machine.advance(1000);
        machine.send("hit", {{"damage", 1}});
        // A chart that uses nothing of format 2 saves as it did, but for the version.
        QCOMPARE(*machine.save() + '\n', edited(m_save, {{"`statewickSave`:1", "`statewickSave`:2"}}));
    }

    void theFrozenSampleCarriesOnWithTheTimeThatWasLeft() {
        Machine machine = sentry();
        QCOMPARE(*machine.restore(m_save), Texts{});
        machine.set("calm", true);
        runFor(machine, 2999);
        QVERIFY(machine.isActive("Chat"));
        QCOMPARE(machine.get("hp")->asInt(), 7);
        runFor(machine, 1);
        QVERIFY(machine.isActive("Wall"));
    }

    void survivesRenamesAndAdditions() {
        Machine machine = sentry(
            {{"`name`: `Sentry`", "`name`: `Watchman`"},
             {"{`name`: `Gate`,", "{`name`: `Yard`}, {`name`: `Gate`,"},
             {"{`name`: `Chat`, `id`: `chat`}",
              "{`name`: `Social`, `states`: [{`name`: `Chat`, `id`: `chat`, `entry`: `hp = 0`}]}"},
             {"`name`: `mood`", "`name`: `temper`"},
             {"`id`: `hurt`}", "`id`: `hurt`}, {`from`: `Rest`, `after`: `50ms`, `do`: `temper += 1`}"}});
        QCOMPARE(*machine.restore(replaced(m_save, "0.1", "0.5")), Texts{});
        QVERIFY(machine.isActive("Social/Chat"));
        runFor(machine, 50);
        QCOMPARE(machine.get("temper")->asFloat(), 1.5);
        QCOMPARE(machine.get("hp")->asInt(), 9);
        machine.send("greeted");
        machine.step();
        QVERIFY(machine.isActive("Wall"));
    }

    void saysWhatItHadToDropAndEntersWhatStandsIn() {
        Machine machine = sentry({{"`id`: `chat`", "`id`: `other`"},
                                  {"`id`: `wall`", "`id`: `rampart`"},
                                  {"`id`: `gate`", "`id`: `gate`, `entry`: `mood = 3`"},
                                  {"`max`: 10", "`max`: 4"},
                                  {"`id`: `foe`", "`id`: `friend`"},
                                  {"`type`: `string`, `value`: `Größe \\`1\\``", "`type`: `bool`"}});
        QCOMPARE(*machine.restore(m_save),
                 (Texts{"the variable 'hp' cannot be 10 any more, so it is 4",
                        withQuotes(
                            "the variable 'word' is now a bool, so it starts afresh; it was `Größe \\`1\\``"),
                        withQuotes("the variable 'foe' is gone; it was `wolf`"),
                        "the active state 'Mind/Chat' is gone",
                        "the history of 'Mind/Duty' cannot go back to 'Mind/Duty/Wall' any more",
                        "the push-down stack cannot go back to 'Mind/Duty/Wall' any more",
                        "a timer of 'Mind/Chat' was dropped"}));
        QVERIFY(machine.isActive("Gate"));
        QCOMPARE(machine.get("mood")->asFloat(), 3.0);
        runFor(machine, 10'000);
        QVERIFY(machine.isActive("Wall"));
    }

    void keepsFloatsThatJsonCannotSpell() {
        for (const double mood : {HUGE_VAL, -HUGE_VAL, std::nan("")}) {
            Machine machine = sentry();
            machine.start({{"mood", mood}});
            Machine other = sentry();
            QVERIFY(other.restore(*machine.save()));
            const double back = other.get("mood")->asFloat();
            QVERIFY(std::isnan(mood) ? std::isnan(back) : back == mood);
        }
    }

    void takesWhatOtherRuntimesWrite() {
        Machine machine = sentry();
        const Result<Machine::Losses> losses =
            machine.restore("\xEF\xBB\xBF" + edited(m_save, {{"`statewickSave`:1", "`statewickSave`:1.0"},
                                                             {"`time`:11000", "`time`:1.1e4"},
                                                             {"`value`:10", "`value`:10.0"},
                                                             {"[{`owner`:`duty`,`states`:[`wall`]}]", "{}"},
                                                             {",`value`:`wolf`", ""}}));
        VERIFY_RESULT(losses);
        QCOMPARE(machine.now(), 11'000);
        QVERIFY(machine.get("foe")->isNobody());
    }

    void refusesADamagedNewerOrForeignSaveAndChangesNothing() {
        Machine machine = sentry();
        machine.start();
        const std::string before = *machine.save();
        const std::pair<std::string, const char*> cases[] = {
            {"", "the save is damaged"},
            {m_save.substr(0, 200), "the save is damaged"},
            {"[1]", "this is not a saved machine"},
            {bytesOf(sourcePath("tests/fixtures/frozen/sentry.fsm.json")), "this is not a saved machine"},
            {edited(m_save, {{"`statewickSave`:1", "`statewickSave`:3,`future`:0"}}),
             ":1:18: error: this save has the format 3"},
            {edited(m_save, {{"`statewickSave`:1", "`statewickSave`:`1`"}}), "'statewickSave' has a value"},
            {edited(m_save, {{"sentry01", "mob"}}), "a save of another chart, 'Sentry' with the id 'mob'"},
            {edited(m_save, {{"`time`:11000,", ""}}), "'time' is missing"},
            {edited(m_save, {{"`time`:11000", "`time`:-1"}}), "'time' has a value that it cannot have"},
            {edited(m_save, {{"`left`:2000", "`left`:1e99"}}), "'left' has a value"},
            {edited(m_save, {{"`value`:10", "`value`:`ten`"}}), "'value' has a value"},
            {edited(m_save, {{"`label`", "`lable`"}}), "the key 'lable' is unknown"},
            {edited(m_save, {{"[`mind`,`chat`,`body`,`rest`]", "[]"}}), "'active' has a value"}};
        for (const auto& [save, complaint] : cases) {
            const Result<Machine::Losses> losses = machine.restore(save);
            QVERIFY2(!losses, complaint);
            VERIFY_CONTAINS(losses.error().toString(), complaint);
            QCOMPARE(*machine.save(), before);
        }
    }

    void aSaveWithItsIdsMixedUpIsRefusedOrRunsOn() {
        const Texts ids{"mind", "duty", "gate", "wall", "resume", "chat",
                        "body", "rest", "part", "doze", "hit",    ""};
        const Machine fresh = sentry();
        std::mt19937 random(1);
        int restored = 0;
        for (int round = 0; round < 1500; ++round) {
            QString save = QString::fromStdString(m_save);
            for (int change = 0; change < 3; ++change) {
                const QString from = QString::fromStdString('"' + ids[random() % ids.size()] + '"');
                if (const qsizetype at = save.indexOf(from, random() % 300); at >= 0) {
                    save.replace(at, from.size(),
                                 QString::fromStdString('"' + ids[random() % ids.size()] + '"'));
                }
            }
            if (Machine machine = fresh; machine.restore(save.toStdString())) {
                ++restored;
                machine.send("greeted");
                runFor(machine, 20'000);
                QCOMPARE(machine.activeLeaves().size(), std::size_t{2});
            }
        }
        QVERIFY(restored > 500);
    }

    void isRefusedInsideACallback() {
        struct SavingGame : Host {
            void command(int /*function*/, std::span<const Value> /*arguments*/) override {
                complaints = machine->save().error().message + machine->restore(save).error().message;
            }
            Machine* machine = nullptr;
            std::string save;
            std::string complaints;
        } game;
        Machine machine(programOf("`host`: [{`name`: `call`}], `states`: [{`name`: `A`, `entry`: `call()`}]"),
                        &game);
        game.machine = &machine;
        game.save = *machine.save();
        machine.start();
        VERIFY_CONTAINS(game.complaints, "cannot be saved in the middle of a step");
        VERIFY_CONTAINS(game.complaints, "cannot be restored from inside a callback");
    }
};

STATEWICK_SUITE(SavingTest)
#include "saving_test.moc"
