#include "core/check/machine_file.h"
#include "core/runtime/game/game_machine.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace statewick;
using namespace statewick::test;

/// What a game does with tasks, variants, inputs, translators and pools.
class GameWordsTest : public QObject {
    Q_OBJECT

    using Texts = std::vector<std::string>;

    std::shared_ptr<const Program> m_program;
    std::vector<Task> m_walks;
    Texts m_heard;

    static std::string frozen(const std::string& suffix) {
        return sourcePath("tests/fixtures/frozen/format-2" + suffix);
    }

    std::unique_ptr<GameMachine> machineOf(const std::shared_ptr<const Program>& program) {
        HostFunctions host;
        host.task("walkTo", [this](const Task& task, HostFunctions::Arguments given) {
            m_heard.emplace_back(given[0].text());
            m_walks.push_back(task);
            task.onCancel([this] { m_heard.emplace_back("cancelled"); });
        });
        host.task("wave", [](const Task&, HostFunctions::Arguments) {});
        host.command("say",
                     [this](HostFunctions::Arguments given) { m_heard.emplace_back(given[0].text()); });
        host.query("crowd", [](HostFunctions::Arguments) { return "calm"; });
        std::unique_ptr<GameMachine> machine = std::move(*GameMachine::create(program, host));
        machine->onWarning([this](const std::string& message) { m_heard.push_back(message); });
        machine->onFault([this](const Fault& fault) { m_heard.push_back(fault.message); });
        return machine;
    }

    Texts heard() { return std::exchange(m_heard, {}); }

private slots:
    void init() {
        m_program = *loadProgram(bytesOf(frozen(".export.json")));
        m_walks.clear();
        m_heard.clear();
    }

    void writesTheFrozenSave() {
        const auto machine = machineOf(m_program);
        machine->start();
        machine->advance(100);
        machine->step();
        machine->advance(200);
        for (const char* event : {"alarm", "stun"}) {
            machine->send(event);
            machine->step();
            machine->advanceSeconds(0.0625);
        }
        machine->advanceSeconds(0.0625);
        m_walks.back().fail();

        QCOMPARE(*machine->save() + '\n', bytesOf(frozen(".save.json")));
    }

    void theFrozenSaveCarriesOnInAnyVariant() {
        const auto machine = machineOf(*m_program->variant("captain"));
        QCOMPARE(*machine->restore(bytesOf(frozen(".save.json"))), Texts{});
        machine->step();
        QCOMPARE(heard(), Texts{"Blocked"});
        // The stun has 1,875 ms left, and the save carries half of one.
        machine->advanceSeconds(1.8745);
        machine->step();
        machine->advance(437);
        QCOMPARE(machine->step(), Reply::Refused);
        machine->advance(1);
        machine->step();
        QCOMPARE(heard(), Texts{"Blow 1 for 16"});
        QVERIFY(!machine->can("alarm"));
        machine->advance(699);
        QVERIFY(machine->isActive("Wait"));
        machine->advance(1);
        QVERIFY(machine->isActive("Fight"));
    }

    void aRestoreCancelsTasksAndStartsThemAgainAndALateResultIsIgnored() {
        const auto machine = machineOf(m_program);
        machine->start();
        heard();
        QCOMPARE(*machine->restore(*machine->save()), Texts{});
        QCOMPARE(heard(), (Texts{"cancelled", "well"}));
        m_walks.front().fail();
        m_walks.back().succeed();
        m_walks.back().fail();
        machine->step();
        QCOMPARE(machine->step(), Reply::Refused);
        QCOMPARE(heard(), Texts{"Here"});
    }

    void aHandleOutlivesItsMachine() {
        machineOf(m_program)->start();
        QVERIFY(!m_walks.front().isRunning());
        m_walks.front().succeed();
    }

    void aResetMachineIsAsNewAndKeepsItsHooks() {
        const auto machine = machineOf(m_program);
        const std::string asNew = *machine->save();
        machine->setTranslator(
            [](std::string_view text) { return text == "{health} left" ? "noch {health}" : ""; });
        machine->start({{"health", 3}});
        machine->advanceSeconds(0.1005);
        machine->step();
        QCOMPARE(heard(), (Texts{"noch 3", "well"}));
        QVERIFY(machine->reset());
        QCOMPARE(*machine->save(), asNew);
        machine->start();
        m_walks.front().succeed();
        QCOMPARE(machine->step(), Reply::Refused);
        QCOMPARE(heard(), (Texts{"cancelled", "noch 10", "well"}));
    }

    void aVariantIsBuiltOnceAndKeepsItsChartAlive() {
        const std::shared_ptr<const Program> captain = *m_program->variant("captain");
        QCOMPARE(*m_program->variant("captain"), captain);
        QCOMPARE(m_program->constant("power")->values, std::vector<Value>{5});
        m_program.reset();
        QCOMPARE(captain->constant("power")->values, std::vector<Value>{8});
        QCOMPARE(*captain->variant("captain"), captain);
        QVERIFY(!captain->constant("health"));
        QCOMPARE(captain->variant("king").error().message, "unknown variant 'king'; name one of captain");
    }

    void aWarningComesOnceForAChartAndANameAndTheWriteWorks() {
        for (const auto& program : {m_program, *m_program->variant("captain")}) {
            const auto machine = machineOf(program);
            machine->start({{"mood", "angry"}, {"health", 1}});
            std::erase_if(m_heard, [](const std::string& text) { return text.size() < 10; });
            machine->set("health", 2);
            machine->set("mood", "calm");
            machine->set("Fight.swings", 4);
            machine->set("Fight.swings", 5);
            QCOMPARE(machine->get("Fight.swings")->asInt(), 5);
        }
        QCOMPARE(m_heard.size(), 2U);
        VERIFY_CONTAINS(m_heard[0], "the game set 'mood' after the start");
        VERIFY_CONTAINS(m_heard[1], "the game set 'Fight.swings', which no proof covers");
    }

    void aVariableThatIsOnlyReadIsAnInputAndAnExportOfFormat1WarnsOfNone() {
        const auto inferred = machineOf(programOf(
            "`variables`: [{`name`: `n`, `value`: 0}], `states`: [{`name`: `A`, `exit`: `log n`}]"));
        QVERIFY(inferred->set("n", 1));
        Definition older =
            *loadMachineFile(sourcePath("tests/fixtures/frozen/format-1.export.json"))->definition;
        older.host.clear();
        QVERIFY(machineOf(std::make_shared<Program>(std::move(older)))->set("hp", 1));
        QCOMPARE(heard(), Texts{});
    }

    void aHostMustGiveATaskAsATask() {
        HostFunctions host;
        host.command("walkTo", [](HostFunctions::Arguments) {});
        VERIFY_CONTAINS(GameMachine::create(m_program, host).error().message, "'walkTo' as a task");
    }
};

STATEWICK_SUITE(GameWordsTest)
#include "game_words_test.moc"
