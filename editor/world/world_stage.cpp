#include "editor/world/world_stage.h"

#include "core/base/text.h"
#include "core/files/read_file.h"
#include "core/scenario/wording.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {

WorldStage::WorldStage(WorldFile file) : document(std::move(file)) {
    connect(&document, &WorldDocument::changed, this, &WorldStage::showFile);
    connect(&document, &WorldDocument::selectionChanged, this, &WorldStage::followSelection);
    connect(&check, &LiveWorldCheck::finished, this, &WorldStage::followCheck);
    connect(&simulator, &RunControl::started, this, [this] {
        m_shownRevision.reset();
        followRun();
    });
    connect(&simulator, &RunControl::changed, this, &WorldStage::followRun);
    connect(&simulator, &RunControl::stopped, this, &WorldStage::showFile);
    connect(&simulator, &WorldSimulator::agentPaused, this,
            [this](const std::string& agent) { document.selectAgent(agent); });
    showFile();
}

void WorldStage::showFile() {
    if (!simulator.isOn()) {
        m_look.show(censusOf(document.file(), check.latest(), static_cast<std::uint64_t>(simulator.seed())));
        emit changed();
    }
}

void WorldStage::followRun() {
    const WorldSession& session = simulator.session();
    if (std::exchange(m_shownRevision, session.revision()) != session.revision()) {
        m_look.show(censusOf(session.world()));
        emit changed();
    }
}

void WorldStage::followCheck() {
    if (simulator.isOn() && !obstacleToRunning() &&
        !(m_followedPlan && m_followedPlan->runsLike(*check.latest().plan))) {
        const bool wasACase = m_followedPlan && !m_followedPlan->runsLike(*simulator.session().plan());
        m_followedPlan = check.latest().plan;
        simulator.setPlan(
            m_followedPlan,
            wasACase ? tr("After this edit, the world's own values hold, and no longer the balance's.")
                     : QString());
    }
    showFile();
}

void WorldStage::followSelection() {
    if (!document.selectedAgent().empty()) {
        simulator.setAgent(document.selectedAgent());
    }
}

std::optional<QString> WorldStage::obstacleToRunning() const {
    const CheckedWorld& checked = check.latest();
    if (!checked.plan && !checked.problems.empty()) {
        const Problem& first = checked.problems.front();
        return tr("Mend the errors first. %1: %2").arg(toQString(first.where), toQString(first.message));
    }
    if (!checked.plan || checked.plan->agentCount() == 0) {
        return tr("This world has no agents yet. Double-click a cell to add one.");
    }
    if (checked.plan->agentCount() > bounds::agentsInTheEditor) {
        return tr("The editor runs at most %1 agents. Use fewer, or run this world with statewick-cli.")
            .arg(toQString(withThousands(bounds::agentsInTheEditor)));
    }
    return std::nullopt;
}

void WorldStage::startRun() {
    if (document.selectedEntry() < 0) {
        document.selectEntry(0);
    }
    m_followedPlan = check.latest().plan;
    simulator.start(m_followedPlan);
}

void WorldStage::adoptRun(std::unique_ptr<WorldSession> session, const QString& remark) {
    if (document.selectedEntry() < 0) {
        document.selectEntry(0);
    }
    m_followedPlan = check.latest().plan;
    simulator.adopt(std::move(session), remark);
}

int WorldStage::selectedMember() const {
    const int entry = census().isOfARun ? -1 : document.selectedEntry();
    const auto isSelected = [&](const Census::Member& member) {
        return member.name.text() == document.selectedAgent() &&
               (census().isOfARun || member.source == entry);
    };
    const auto found = std::ranges::find_if(census().members, isSelected);
    return found == census().members.end() ? -1 : static_cast<int>(found - census().members.begin());
}

void WorldStage::selectMember(int member) {
    const Census::Member& chosen = census().members[member];
    document.selectAgent(std::string(chosen.name.text()), census().isOfARun ? -1 : chosen.source);
}

QString WorldStage::valuesOf(int member) const {
    const int source = census().members[member].source;
    std::vector<std::string> parts;
    if (!census().isOfARun) {
        if (const std::string& variant = document.file().agents[source].variant; !variant.empty()) {
            parts.push_back(tr("variant %1").arg(toQString(variant)).toStdString());
        }
        for (const Json::Member& setting : document.file().agents[source].setup) {
            parts.push_back(setting.key + ' ' + toText(setting.value));
        }
    } else {
        const Machine& machine = simulator.session().world().roster()[source].machine;
        for (const Value& value : machine.variables()) {
            const Definition::Field& variable = machine.program().definition().variables[parts.size()];
            const bool isName =
                variable.enumeration >= 0 || (value.type() == Type::Agent && !value.isNobody());
            parts.push_back(variable.name + ' ' + (isName ? std::string(value.text()) : toLiteral(value)));
        }
    }
    return toQString(join(parts, ",  "));
}

QString WorldStage::statesOf(int member) const {
    if (!census().isOfARun) {
        return {};
    }
    const Machine& machine = simulator.session().world().roster()[census().members[member].source].machine;
    return toQString(describeStates(machine.program().definition(), machine.activeLeaves()));
}

std::string WorldStage::chartPathOf(const std::string& templateName) const {
    const int index = document.file().findTemplate(templateName);
    return index < 0 ? std::string() : pathBeside(document.path(), document.file().templates[index].path);
}

} // namespace statewick
