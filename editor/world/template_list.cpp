#include "editor/world/template_list.h"

#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTreeWidget>

namespace statewick {
namespace {

enum TemplateColumn { TemplateNameColumn, HeadcountColumn };
constexpr int legendStateRole = Qt::UserRole;
constexpr std::size_t mostStatesListed = 200;

} // namespace

TemplateList::TemplateList(WorldStage& stage, WorldCommands& commands)
    : m_stage(stage), m_tree(new QTreeWidget), m_add(new QPushButton(icon("add"), tr("Add a template…"))),
      m_note(plainLabel({}, "muted")), m_foot(new QScrollArea) {
    m_tree->setAccessibleName(tr("Templates"));
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setIconSize({12, 12});
    m_tree->setIndentation(14);
    m_tree->setUniformRowHeights(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(TemplateNameColumn, QHeaderView::Stretch);
    m_tree->setColumnWidth(HeadcountColumn, 52);
    m_add->setAccessibleName(tr("Add a template"));
    m_note->setAccessibleName(tr("The world's note"));
    m_note->setAlignment(Qt::AlignTop);

    auto* foot = new QWidget;
    auto* footColumn = new QVBoxLayout(foot);
    footColumn->setContentsMargins(10, 8, 10, 8);
    footColumn->setSpacing(10);
    footColumn->addWidget(m_add);
    footColumn->addWidget(m_note, 1);
    m_foot->setWidgetResizable(true);
    m_foot->setFocusPolicy(Qt::NoFocus);
    m_foot->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_foot->setWidget(foot);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_tree, 2);
    column->addWidget(m_foot, 1);

    connect(m_add, &QPushButton::clicked, &commands, &WorldCommands::askAndAddTemplate);
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this,
            [this] { choose(m_tree->selectedItems().value(0)); });
    connect(m_tree, &QTreeWidget::itemActivated, &commands, &WorldCommands::openChart);
    connect(&stage, &WorldStage::changed, this, &TemplateList::refresh);
    connect(&stage.document, &WorldDocument::changed, this, &TemplateList::refresh);
    connect(&stage.document, &WorldDocument::selectionChanged, this, &TemplateList::showSelection);
    refresh();
}

void TemplateList::showMode() {
    m_add->setVisible(!m_stage.isLocked());
    m_foot->setVisible(!m_stage.isLocked() || !m_stage.document.file().note.empty());
}

void TemplateList::refresh() {
    m_note->setText(toQString(m_stage.document.file().note));
    if (m_kinds != m_stage.census().kinds || m_isOfARun != m_stage.census().isOfARun) {
        rebuild();
    }
    showCounts();
}

void TemplateList::rebuild() {
    const QSignalBlocker notAChoice(m_tree);
    const WorldLook& look = m_stage.look();
    m_kinds = look.census().kinds;
    m_isOfARun = look.census().isOfARun;
    m_tree->clear();
    m_tree->setRootIsDecorated(m_isOfARun);
    const auto fill = [&look](QTreeWidgetItem& item, const QString& name, int kind, StateIndex state) {
        item.setText(TemplateNameColumn, name);
        item.setToolTip(TemplateNameColumn, plainToolTip(name));
        item.setIcon(TemplateNameColumn, look.iconOf(kind, state));
        item.setData(TemplateNameColumn, legendStateRole, state);
        item.setTextAlignment(HeadcountColumn, Qt::AlignRight | Qt::AlignVCenter);
    };
    for (int kind = 0; kind < std::ssize(m_kinds); ++kind) {
        auto* item = new QTreeWidgetItem(m_tree);
        fill(*item, toQString(m_kinds[kind].name), kind, noState);
        if (m_isOfARun) {
            item->setIcon(TemplateNameColumn, {});
            std::vector<StateIndex> states = look.restingStatesOf(kind);
            states.resize(std::min(states.size(), mostStatesListed));
            for (const StateIndex state : states) {
                fill(*new QTreeWidgetItem(item), look.stateNameOf(kind, state), kind, state);
            }
        }
    }
    m_tree->expandAll();
    showSelection();
}

void TemplateList::showCounts() {
    std::map<std::pair<int, StateIndex>, int> counts;
    for (const Census::Member& member : m_stage.census().members) {
        counts[{member.kind, noState}] += member.cell ? 1 : 0;
        if (member.state != noState) {
            ++counts[{member.kind, member.state}];
        }
    }
    const auto show = [&](QTreeWidgetItem& item, int kind) {
        const int count = counts[{kind, item.data(TemplateNameColumn, legendStateRole).toInt()}];
        item.setText(HeadcountColumn,
                     count > 0 || !item.parent() ? toQString(withThousands(count)) + ' ' : QString());
    };
    for (int kind = 0; kind < m_tree->topLevelItemCount(); ++kind) {
        QTreeWidgetItem& item = *m_tree->topLevelItem(kind);
        show(item, kind);
        for (int child = 0; child < item.childCount(); ++child) {
            show(*item.child(child), kind);
        }
    }
}

void TemplateList::showSelection() {
    const QSignalBlocker notAChoice(m_tree);
    const auto found = std::ranges::find(m_kinds, m_stage.document.selectedTemplate(), &Census::Kind::name);
    QTreeWidgetItem* item = m_tree->topLevelItem(static_cast<int>(found - m_kinds.begin()));
    if (!item) {
        m_tree->clearSelection();
    } else if (!m_tree->currentItem() || m_tree->currentItem()->parent() != item) {
        m_tree->setCurrentItem(item);
    }
}

void TemplateList::choose(QTreeWidgetItem* item) {
    if (item) {
        m_stage.document.selectTemplate(
            m_kinds[m_tree->indexOfTopLevelItem(item->parent() ? item->parent() : item)].name);
    }
}

} // namespace statewick
