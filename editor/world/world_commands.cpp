#include "editor/world/world_commands.h"

#include "core/world/world_edits.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QFileDialog>
#include <QMenu>

#include <set>

namespace statewick {

QString WorldCommands::askForChart() {
    const QString folder = QFileInfo(toQString(m_stage.document.path())).path();
    return QFileDialog::getOpenFileName(&m_window, tr("Choose the Chart of a Template"), folder,
                                        tr("Charts (*.fsm.json);;All files (*)"));
}

bool WorldCommands::askAndAddTemplate() {
    WorldDocument& document = m_stage.document;
    const QString path = askForChart();
    if (path.isEmpty() ||
        !document.apply(tr("Add a template"), withTemplateAdded(document.file(), path.toStdString()))) {
        return false;
    }
    document.selectTemplate(document.file().templates.back().name);
    return true;
}

void WorldCommands::askAndReplaceChart(int templateIndex) {
    WorldDocument& document = m_stage.document;
    // The file may be reloaded while the dialog is open.
    if (const QString path = askForChart();
        !path.isEmpty() && templateIndex < std::ssize(document.file().templates)) {
        document.apply(tr("Change a template's chart"),
                       withTemplateChart(document.file(), templateIndex, path.toStdString()));
    }
}

void WorldCommands::addAgent(const std::string& templateName, GridCell cell) {
    WorldDocument& document = m_stage.document;
    if (document.apply(tr("Add an agent"), withAgentAdded(document.file(), templateName, cell))) {
        document.selectEntry(static_cast<int>(document.file().agents.size()) - 1);
    }
}

void WorldCommands::addAgent(const std::string& templateName) {
    std::set<std::pair<int, int>> taken;
    for (const Census::Member& member : m_stage.census().members) {
        if (member.cell) {
            taken.emplace(member.cell->x, member.cell->y);
        }
    }
    const Grid grid = m_stage.document.file().grid;
    GridCell cell;
    while (taken.contains({cell.x, cell.y}) && cell.y < grid.height) {
        cell = cell.x + 1 < grid.width ? cell + GridCell{1, 0} : GridCell{0, cell.y + 1};
    }
    addAgent(templateName, grid.nearestTo(cell));
}

void WorldCommands::addAgentAt(GridCell cell, QPoint globalPoint) {
    const WorldDocument& document = m_stage.document;
    if (document.file().templates.empty() && !askAndAddTemplate()) {
        return;
    }
    if (!document.selectedTemplate().empty() || document.file().templates.size() == 1) {
        const std::string name = document.selectedTemplate().empty() ? document.file().templates.front().name
                                                                     : document.selectedTemplate();
        return addAgent(name, cell);
    }
    QMenu* menu = newMenu();
    offerTemplates(*menu, cell);
    menu->popup(globalPoint);
}

void WorldCommands::spawn(const std::string& templateName, const std::string& variant) {
    if (m_stage.simulator.isOn()) {
        m_stage.document.selectAgent(m_stage.simulator.spawn(templateName, variant));
    }
}

QString WorldCommands::obstacleToMoving() const {
    const WorldDocument& document = m_stage.document;
    if (m_stage.isLocked()) {
        return tr("To move an agent while the world runs, choose Edit in the side panel.");
    }
    if (document.selectedEntry() < 0) {
        return tr("Only an agent that the world starts with can be moved.");
    }
    const WorldFile::Agents& entry = document.file().agents[document.selectedEntry()];
    return entry.count > 1 && !entry.at
               ? tr("This is one of %1 on random cells. The inspector can give them all one cell.")
                     .arg(entry.count.value_or(1))
               : QString();
}

void WorldCommands::moveTo(GridCell cell) {
    WorldDocument& document = m_stage.document;
    if (const QString obstacle = obstacleToMoving(); !obstacle.isEmpty()) {
        emit document.refused(obstacle);
        return;
    }
    const WorldFile& file = document.file();
    document.apply(tr("Move an agent"),
                   withAgentPlaced(file, document.selectedEntry(), file.grid.nearestTo(cell)));
}

bool WorldCommands::canDuplicate() const {
    return !m_stage.isLocked() && m_stage.document.selectedEntry() >= 0;
}

void WorldCommands::duplicate() {
    WorldDocument& document = m_stage.document;
    if (canDuplicate() &&
        document.apply(tr("Duplicate"), withAgentCopied(document.file(), document.selectedEntry()))) {
        document.selectEntry(static_cast<int>(document.file().agents.size()) - 1);
    }
}

bool WorldCommands::canRemove() const {
    if (m_stage.isLocked()) {
        return m_stage.selectedMember() >= 0;
    }
    // A run may still list a template that the file has lost.
    const WorldDocument& document = m_stage.document;
    return document.selectedEntry() >= 0 || document.file().findTemplate(document.selectedTemplate()) >= 0;
}

void WorldCommands::remove() {
    WorldDocument& document = m_stage.document;
    const WorldFile& file = document.file();
    if (!canRemove()) {
        return;
    }
    if (m_stage.isLocked()) {
        m_stage.simulator.perform(Input::destroy(document.selectedAgent()));
    } else if (document.selectedEntry() >= 0) {
        document.apply(tr("Delete an agent"), withoutAgent(file, document.selectedEntry()));
    } else {
        document.apply(tr("Delete a template"),
                       withoutTemplate(file, file.findTemplate(document.selectedTemplate())));
    }
}

std::string WorldCommands::selectedTemplateName() const {
    const WorldDocument& document = m_stage.document;
    if (!document.selectedTemplate().empty()) {
        return document.selectedTemplate();
    }
    if (document.selectedEntry() >= 0) {
        return document.file().agents[document.selectedEntry()].templateName;
    }
    return m_stage.simulator.isOn() ? m_stage.simulator.templateName() : std::string();
}

void WorldCommands::openChart() {
    if (const std::string path = m_stage.chartPathOf(selectedTemplateName()); !path.empty()) {
        emit fileWanted(toQString(path));
    }
}

void WorldCommands::openAgent() {
    if (m_stage.simulator.isOn()) {
        emit liveChartWanted();
    } else {
        openChart();
    }
}

QMenu* WorldCommands::newMenu() {
    auto* menu = new QMenu(&m_window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

void WorldCommands::offerTemplates(QMenu& menu, GridCell cell) {
    constexpr int mostOffered = 30;
    const std::vector<Census::Kind>& kinds = m_stage.census().kinds;
    for (int kind = 0; kind < std::min<int>(mostOffered, static_cast<int>(kinds.size())); ++kind) {
        const std::string& name = kinds[kind].name;
        const QString text = withoutMnemonics(toQString(name));
        const QIcon token = m_stage.look().iconOf(kind, noState);
        if (m_stage.isLocked()) {
            menu.addAction(token, tr("Spawn %1 on a Random Cell").arg(text), this,
                           [this, name] { spawn(name); });
            if (const Program* program = kinds[kind].program.get();
                program && !program->definition().variants.empty()) {
                QMenu* variants = menu.addMenu(token, tr("Spawn a Variant of %1").arg(text));
                for (const Definition::Variant& variant : program->definition().variants) {
                    variants->addAction(withoutMnemonics(toQString(variant.name)), this,
                                        [this, name, chosen = variant.name] { spawn(name, chosen); });
                }
            }
        } else {
            menu.addAction(token, tr("Add %1 Here").arg(text), this,
                           [this, name, cell] { addAgent(name, cell); });
        }
    }
}

void WorldCommands::showMenu(GridCell cell, QPoint globalPoint) {
    QMenu* menu = newMenu();
    if (m_stage.selectedMember() >= 0) {
        if (m_stage.simulator.isOn()) {
            menu->addAction(icon("simulate"), tr("Watch Its Chart"), this, &WorldCommands::openAgent);
        }
        menu->addAction(icon("chart"), tr("Edit Its Chart"), this, &WorldCommands::openChart);
        menu->addAction(tr("Duplicate"), this, &WorldCommands::duplicate)->setVisible(canDuplicate());
        menu->addAction(icon("remove"), m_stage.isLocked() ? tr("Destroy") : tr("Delete"), this,
                        &WorldCommands::remove)
            ->setEnabled(canRemove());
        menu->addSeparator();
    }
    offerTemplates(*menu, m_stage.document.file().grid.nearestTo(cell));
    if (!m_stage.isLocked()) {
        menu->addAction(icon("add"), tr("Add a Template…"), this, &WorldCommands::askAndAddTemplate);
    }
    menu->popup(globalPoint);
}

} // namespace statewick
