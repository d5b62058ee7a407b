#include "core/assist/naming.h"
#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/chart/edits/group_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/check/machine_file.h"
#include "core/compile/chart_extraction.h"
#include "core/scenario/report_json.h"
#include "tests/core/debug/lively_chart.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

using namespace statewick;
using namespace statewick::test;

namespace {

/// A chart in a folder of its own, which the editor's edits change and save.
class PatchedChart {
public:
    explicit PatchedChart(const std::string& text) : m_path(writeScratch(m_folder, "game.fsm.json", text)) {}

    Chart chart() const { return readChartFile(m_path)->chart; }

    /// Null if the chart has an error.
    std::shared_ptr<const Program> program() const {
        const Result<MachineFile> file = loadMachineFile(m_path);
        return file->definition ? std::make_shared<Program>(*file->definition) : nullptr;
    }

    bool take(const Result<Chart>& edited) {
        if (edited) {
            writeScratch(m_folder, "game.fsm.json", writeChart(*edited));
        }
        return static_cast<bool>(edited);
    }

    bool rename(const Place& named, const std::string& name) {
        return take(withRenamed(ChartIndex(chart()), named, name));
    }

    bool extract(const Id& state) {
        const std::string name = "part" + std::to_string(++m_parts) + ".fsm.json";
        const Result<ExtractedChart> both =
            extractChart({chart(), m_path}, state, m_folder.filePath(name.c_str()).toStdString());
        if (both) {
            writeScratch(m_folder, name, writeChart(both->inner));
        }
        return both && take(both->outer);
    }

private:
    QTemporaryDir m_folder;
    std::string m_path;
    int m_parts = 0;
};

/// A new name is the old one and this, so that two runs can be compared.
const std::string renameMark = "Renamed";

template <class Named>
std::string nameNow(const std::vector<Named>& declared, const std::string& old) {
    const auto found = std::ranges::find_if(
        declared, [&old](const Named& each) { return each.name.starts_with(old + renameMark); });
    return found == declared.end() ? old : found->name;
}

/// What a game that was patched with the chart gives in place of `input`.
Input afterRenames(Input input, const Definition& definition) {
    if (input.value.type() == Type::String && input.kind != Input::Kind::Restore) {
        input.value = nameNow(definition.enums.front().values, std::string(input.value.text()));
    }
    for (Input::Argument& argument : input.arguments) {
        argument.name = nameNow(definition.params, argument.name);
    }
    input.name = input.kind == Input::Kind::Send  ? nameNow(definition.events, input.name)
                 : input.kind == Input::Kind::Set ? nameNow(definition.variables, input.name)
                                                  : nameNow(definition.host, input.name);
    return input;
}

/// The lines of `run --json`, in the names that the chart first had, and with each leaf by its own name.
std::vector<std::string> linesOf(const std::shared_ptr<const Program>& program,
                                 const std::vector<Input>& inputs) {
    static const QRegularExpression changes(
        QString::fromStdString(renameMark + R"(|\b(S\d+(Renamed)*|Group[ \d]*)/)"));
    Simulation simulation(program);
    std::vector<std::string> lines;
    for (const Input& input : inputs) {
        Simulation::Report report = simulation.apply(afterRenames(input, program->definition()));
        // A fault's words name where its code is.
        std::ranges::fill(report.faults, "fault");
        Json::Object line = reportToJson(simulation, report).members();
        // An extraction declares its variables in another order.
        Json& listed = std::ranges::find(line, "vars", &Json::Member::key)->value;
        Json::Object variables = listed.members();
        std::ranges::sort(variables, {}, &Json::Member::key);
        listed = std::move(variables);
        lines.push_back(QString::fromStdString(toText(line)).remove(changes).toStdString());
    }
    return lines;
}

void renameSomething(PatchedChart& patched, std::mt19937& random) {
    using enum DeclarationKind;
    const ChartIndex index(patched.chart());
    Place named{Element::state(index.state(1 + static_cast<int>(random() % (index.tree().size() - 1))).id)};
    if (random() % 4 > 0) {
        const DeclarationKind kind = std::array{Event, Event, Variable, Constant, Host, Enum}[random() % 6];
        const std::vector<Declaration>& declared = index.chart().declared(kind);
        // The events `a` and `a.b` come first, and mean something by how their names start.
        const std::size_t first = kind == Event ? 2 : 0;
        const std::size_t position = first + random() % (declared.size() - first);
        named = {Element::declaration(kind, static_cast<int>(position))};
        if (const std::size_t params = declared[position].params.size(); params > 0 && random() % 3 > 0) {
            named.param = static_cast<int>(random() % params);
        }
    }
    QVERIFY(patched.rename(named, nameOf(index, named) + renameMark));
}

} // namespace

/// A player's save was made before the designer edited the chart.
class PatchingTest : public QObject {
    Q_OBJECT

    struct SavedGame {
        /// From the start, past the save, to the end.
        std::vector<Input> inputs{Input::start()};
        /// The restore, and what came after the save.
        std::vector<Input> reloaded;
    };

    static SavedGame playAndSave(const std::shared_ptr<const Program>& program, std::mt19937& random) {
        SavedGame game;
        Simulation simulation(program);
        simulation.start();
        for (int count = 0; count < 50; ++count) {
            if (count == 25) {
                game.reloaded.push_back(Input::restore(*simulation.machine().save()));
            }
            game.inputs.push_back(randomInput(simulation.machine(), random));
            simulation.apply(game.inputs.back());
            if (count >= 25) {
                game.reloaded.push_back(game.inputs.back());
            }
        }
        return game;
    }

    static std::string lossesOf(const std::shared_ptr<const Program>& program, const SavedGame& game) {
        const Result<Machine::Losses> losses = Machine(program).restore(game.reloaded.front().value.text());
        return losses ? join(*losses, "\n") : losses.error().message;
    }

    /// `edit` says whether it changed the chart. One that may change how the machine plays is judged only
    /// where a whole game shows that it did not.
    static int countSurvivals(bool keepsMeaning,
                              const std::function<bool(PatchedChart&, std::mt19937&)>& edit) {
        int survivals = 0;
        for (unsigned seed = 0; seed < 150; ++seed) {
            std::mt19937 random(seed);
            PatchedChart patched(withQuotes("{`statewick`: 2, " + livelyMembers(seed) + '}'));
            const std::shared_ptr<const Program> before = patched.program();
            const SavedGame game = playAndSave(before, random);
            if (!edit(patched, random)) {
                continue;
            }
            const std::shared_ptr<const Program> after = patched.program();
            if (!keepsMeaning && (!after || linesOf(before, game.inputs) != linesOf(after, game.inputs))) {
                continue;
            }
            const std::string losses = after ? lossesOf(after, game) : "the chart has an error";
            const std::vector<std::string> wanted = linesOf(before, game.reloaded);
            const std::vector<std::string> played = losses.empty() ? linesOf(after, game.reloaded) : wanted;
            if (const auto [one, other] = std::ranges::mismatch(wanted, played);
                one != wanted.end() || !losses.empty()) {
                qWarning("seed %u: %s", seed,
                         losses.empty() ? join({*one, *other}, "\n").c_str() : losses.c_str());
                return -1;
            }
            ++survivals;
        }
        return survivals;
    }

    static std::string fixture(const std::string& name) {
        return bytesOf(sourcePath("tests/fixtures/saves/" + name));
    }

    static void verifyPlays(const PatchedChart& patched, const std::string& save, const std::string& lines) {
        const std::string scenario = "restore " + std::string(trimmed(save)) + '\n' + lines;
        QCOMPARE(lossesOf(patched.program(), {.reloaded = {Input::restore(save)}}), "");
        QCOMPARE(join(play(patched.program()->definition(), withQuotes(scenario)).departures, "\n"), "");
    }

private slots:
    void aSaveSurvivesAnyRenames() {
        const auto edit = [](PatchedChart& patched, std::mt19937& random) {
            for (int count = 0; count < 12; ++count) {
                renameSomething(patched, random);
            }
            return true;
        };
        QCOMPARE(countSurvivals(true, edit), 150);
    }

    void aSaveSurvivesExtractions() {
        const auto edit = [](PatchedChart& patched, std::mt19937& random) {
            renameSomething(patched, random);
            const ChartIndex index(patched.chart());
            bool hasExtracted = false;
            // From the inside out, so that an extracted chart may come to include another.
            for (StateIndex state = index.tree().size() - 1; state > rootState; --state) {
                hasExtracted = (random() % 3 > 0 && patched.extract(index.state(state).id)) || hasExtracted;
            }
            return hasExtracted;
        };
        QVERIFY(countSurvivals(true, edit) >= 50);
    }

    void aSaveSurvivesMoves() {
        const auto edit = [](PatchedChart& patched, std::mt19937& random) {
            const ChartIndex index(patched.chart());
            const auto anyState = [&] {
                return 1 + static_cast<StateIndex>(random() % (index.tree().size() - 1));
            };
            const StateIndex moved = anyState();
            State group;
            group.id = "group";
            group.name = "Group";
            return patched.take(random() % 2 == 0
                                    ? groupStates(index, {moved}, group)
                                    : moveState(index, index.state(moved).id, index.state(anyState()).id));
        };
        QVERIFY(countSurvivals(false, edit) >= 40);
    }

    void anExtractedQuestGoesOn() {
        PatchedChart patched(fixture("quest.fsm.json"));
        QVERIFY(patched.extract("active01"));
        verifyPlays(patched, fixture("quest.save-1.json"), "expect in(Last)");
    }

    void aWaitingEventKeepsItsDamageThroughRenames() {
        PatchedChart patched(fixture("poison.fsm.json"));
        const Element event = Element::declaration(DeclarationKind::Event, 0);
        QVERIFY(patched.rename({.element = event, .param = 0}, "amount") && patched.rename({event}, "venom"));
        verifyPlays(patched, fixture("poison.save-1.json"), "wait 1s\nexpect hp == 3");
    }

    void timersWithNoIdsKeepTheirTransitionsWhenTheirLinesAreSwapped() {
        const std::string chart = fixture("no-ids.fsm.json");
        Simulation simulation(PatchedChart(chart).program());
        simulation.start();
        simulation.apply(Input::wait(1000));
        std::vector<std::string> lines = split(chart, '\n');
        std::swap(lines[2], lines[3]);
        verifyPlays(PatchedChart(join(lines, "\n")), *simulation.machine().save(),
                    "wait 1s # prints: yawn\nwait 597999\nexpect in(Watch)\nwait 1\nexpect in(Sleep)");
    }

    void aSaveOfFormat1FindsItsTimersInTheChartThatItWasMadeWith() {
        for (const std::string name : {"no-ids", "some-ids", "repeated-ids"}) {
            const auto program = std::make_shared<Program>(
                *loadMachineFile(sourcePath("tests/fixtures/saves/" + name + ".fsm.json"))->definition);
            std::vector<Input> unsaved{Input::start(), Input::wait(1000)};
            SavedGame game{.reloaded = {Input::restore(fixture(name + ".save-1.json"))}};
            unsaved.insert(unsaved.end(), 10, Input::wait(500));
            game.reloaded.insert(game.reloaded.end(), 10, Input::wait(500));
            QCOMPARE(lossesOf(program, game), "");
            const std::vector<std::string> wanted = linesOf(program, unsaved);
            const std::vector<std::string> played = linesOf(program, game.reloaded);
            QCOMPARE(join({played.begin() + 1, played.end()}, "\n"),
                     join({wanted.begin() + 2, wanted.end()}, "\n"));
        }
    }
};

STATEWICK_SUITE(PatchingTest)
#include "patching_test.moc"
