#include "editor/panels/outline_panel.h"

#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/tuning_edits.h"
#include "editor/assist/usage_list.h"
#include "editor/display/element_display.h"
#include "editor/display/problem_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QToolButton>

#include <algorithm>

namespace statewick {
namespace {

void addRow(QTreeWidgetItem& section, const Element& element, const QString& text, const QIcon& mark) {
    auto* row = new ElementRow(element);
    row->show(text, mark);
    section.addChild(row);
    // The name needs the room until there is a mark.
    row->setFirstColumnSpanned(true);
}

} // namespace

OutlinePanel::OutlinePanel(ChartDocument& document, const LiveCheck& check)
    : m_document(document), m_check(check) {
    setAccessibleName(tr("Outline"));
    setColumnCount(OutlineColumnCount);
    setHeaderHidden(true);
    setIndentation(13);
    setUniformRowHeights(true);
    setExpandsOnDoubleClick(false);
    setContextMenuPolicy(Qt::CustomContextMenu);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    header()->setMinimumSectionSize(28);
    setColumnWidth(MarkColumn, 28);

    using enum DeclarationKind;
    for (const DeclarationKind kind : {Event, Variable, Constant, Guard, Action, Host, Enum}) {
        const DeclarationWords words = wordsFor(kind);
        m_declarationSections[static_cast<std::size_t>(kind)] =
            addSection(words.plural, words.about, tr("Add %1").arg(words.singular.toLower()),
                       [this, kind] { addDeclaration(kind); });
    }
    m_variantSection =
        addSection(tr("Variants"), variantExplanation(), tr("Add variant"), [this] { addVariant(); });
    m_ruleSection = addSection(tr("Rules"), ruleExplanation(), tr("Add rule"), [this] { addRule(); });
    m_stateSection = addSection(tr("States"), tr("Double-click the canvas to add one."), {}, {});
    follow();

    connect(&document, &ChartDocument::changed, this, &OutlinePanel::follow);
    connect(&document, &ChartDocument::selectionChanged, this, &OutlinePanel::showSelection);
    connect(&check, &LiveCheck::finished, this, &OutlinePanel::showProblems);
    connect(&check, &LiveCheck::finished, this, &OutlinePanel::listShared);
    connect(this, &QWidget::customContextMenuRequested, this, &OutlinePanel::showMenu);
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const Element* element = elementOf(selectedItems().value(0)); element && !m_isFollowing) {
            emit elementChosen(Element(*element));
        }
    });
    connect(this, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        if (const Element* element = elementOf(item)) {
            emit elementOpened(Element(*element));
        } else if (const QString path = SharedRows::fileOf(*item); !path.isEmpty()) {
            emit fileWanted(path);
        }
    });
}

QTreeWidgetItem* OutlinePanel::addSection(const QString& title, const QString& about, const QString& addText,
                                          const std::function<void()>& add) {
    auto* section = new QTreeWidgetItem(this, {title});
    QFont heading = font();
    heading.setWeight(QFont::DemiBold);
    section->setFont(NameColumn, heading);
    section->setFlags(Qt::ItemIsEnabled);
    section->setToolTip(NameColumn, plainToolTip(about));
    section->setExpanded(true);
    if (add) {
        QToolButton* button = iconButton("add", addText);
        button->setIconSize({16, 16});
        button->setStyleSheet("QToolButton { padding: 0; }");
        connect(button, &QToolButton::clicked, this, add);
        setItemWidget(section, MarkColumn, button);
    }
    return section;
}

void OutlinePanel::addDeclaration(DeclarationKind kind) {
    const Chart& chart = m_document.chart();
    const Element added = Element::declaration(kind, static_cast<int>(chart.declared(kind).size()));
    const Declaration declaration = newDeclaration(chart, kind, wordsFor(kind).firstName);
    if (m_document.tryApply(tr("Add %1").arg(wordsFor(kind).singular.toLower()),
                            statewick::addDeclaration(chart, kind, declaration))) {
        emit elementOpened(added);
    }
}

void OutlinePanel::addVariant() {
    const Element added = Element::variant(static_cast<int>(m_document.chart().variants->size()));
    if (m_document.tryApply(tr("Add variant"), withVariantAdded(m_document.chart(), "variant"))) {
        emit elementOpened(added);
    }
}

QTreeWidgetItem* OutlinePanel::sectionOf(const Element& element) const {
    if (element.kind == Element::Kind::Declaration) {
        return m_declarationSections[static_cast<std::size_t>(element.declarationKind)];
    }
    if (element.kind == Element::Kind::Variant) {
        return m_variantSection;
    }
    return element.kind == Element::Kind::Rule ? m_ruleSection : nullptr;
}

void OutlinePanel::addRule() {
    Chart chart = m_document.chart();
    const Element added = Element::rule(static_cast<int>(chart.rules->size()));
    chart.rules.edit().push_back({RuleKind::Always, "true", {}, {}, {}});
    if (m_document.tryApply(tr("Add rule"), chart)) {
        emit elementOpened(added);
    }
}

bool OutlinePanel::removeSelectedDeclaration() {
    if (m_document.selection().size() != 1 || !m_document.selection().front().id.empty()) {
        return false;
    }
    removeListedElement(m_document, m_document.selection().front());
    return true;
}

void OutlinePanel::follow() {
    const QScopedValueRollback following(m_isFollowing, true);
    const Chart& chart = m_document.chart();
    for (const DeclarationKind kind : declarationKinds) {
        if (!m_listed || m_listed->declared(kind) != chart.declared(kind)) {
            listDeclarations(kind);
        }
    }
    if (!m_listed ||
        !std::ranges::equal(*m_listed->variants, *chart.variants, {}, &Variant::name, &Variant::name)) {
        listVariants();
    }
    hideIdleSections();
    if (!m_listed || m_listed->rules != chart.rules) {
        listRules();
    }
    // With a layout pending, the view does not work one out for each row that comes, goes or unfolds.
    if (!m_listed || !m_listed->root.sharesWith(chart.root)) {
        scheduleDelayedItemsLayout();
    }
    m_stateRows.follow(*m_stateSection, chart.root);
    m_listed = chart;
    showSelection();
}

/// A newcomer's first chart has no use for enums or variants.
void OutlinePanel::hideIdleSections() {
    using enum DeclarationKind;
    const Chart& chart = m_document.chart();
    const auto hasType = [](const Declaration& each) { return each.type || !each.params.empty(); };
    const bool hasValues = !chart.declared(Variable).empty() || !chart.declared(Constant).empty() ||
                           m_check.latest().files.size() > 1;
    const bool hasTypes = hasValues || !chart.declared(Enum).empty() ||
                          std::ranges::any_of(chart.declared(Event), hasType) ||
                          std::ranges::any_of(chart.declared(Host), hasType);
    m_declarationSections[static_cast<std::size_t>(Enum)]->setHidden(!hasTypes);
    m_variantSection->setHidden(!hasValues && chart.variants->empty());
}

void OutlinePanel::listVariants() {
    qDeleteAll(m_variantSection->takeChildren());
    const QIcon mark = icon("variant", theme().mutedText);
    for (const Variant& variant : *m_document.chart().variants) {
        addRow(*m_variantSection, Element::variant(m_variantSection->childCount()), toQString(variant.name),
               mark);
    }
}

void OutlinePanel::listDeclarations(DeclarationKind kind) {
    QTreeWidgetItem& section = *m_declarationSections[static_cast<std::size_t>(kind)];
    qDeleteAll(section.takeChildren());
    const QIcon mark = icon(wordsFor(kind).iconName, theme().mutedText);
    for (const Declaration& declaration : m_document.chart().declared(kind)) {
        addRow(section, Element::declaration(kind, section.childCount()),
               declarationSummary(kind, declaration), mark);
    }
}

void OutlinePanel::listRules() {
    qDeleteAll(m_ruleSection->takeChildren());
    for (const Rule& rule : *m_document.chart().rules) {
        const QString text =
            toQString(std::string(rule.kind ? wordFor(*rule.kind) : "?") + ": " + rule.subject);
        addRow(*m_ruleSection, Element::rule(m_ruleSection->childCount()), text,
               icon("rule", theme().mutedText));
    }
}

void OutlinePanel::listShared() {
    const QScopedValueRollback following(m_isFollowing, true);
    m_sharedRows.follow(*m_ruleSection, m_document.otherCharts());
    hideIdleSections();
}

void OutlinePanel::showSelection() {
    const QScopedValueRollback following(m_isFollowing, true);
    const Element selected = m_document.selection().size() == 1 ? m_document.selection().front() : Element();
    const QTreeWidgetItem* section = sectionOf(selected);
    QTreeWidgetItem* row = section ? section->child(selected.index) : m_stateRows.rowOf(selected.id);
    if (!row) {
        clearSelection();
    } else if (!row->isSelected()) {
        setCurrentItem(row);
    }
}

void OutlinePanel::showProblems() {
    std::vector<QTreeWidgetItem*> sections(m_declarationSections.begin(), m_declarationSections.end());
    sections.insert(sections.end(), {m_variantSection, m_ruleSection});
    for (const QTreeWidgetItem* section : sections) {
        for (int row = 0; row < section->childCount(); ++row) {
            section->child(row)->setIcon(MarkColumn, {});
            section->child(row)->setFirstColumnSpanned(true);
        }
    }
    for (const Problem& problem : m_check.latest().problems) {
        const QTreeWidgetItem* section = sectionOf(problem.anchor);
        QTreeWidgetItem* row = section ? section->child(problem.anchor.index) : nullptr;
        if (row && row->icon(MarkColumn).isNull()) {
            row->setFirstColumnSpanned(false);
            row->setIcon(MarkColumn, severityIcon(problem.severity()));
            row->setToolTip(MarkColumn, plainToolTip(toQString(problem.message)));
        }
    }
}

void OutlinePanel::showMenu(const QPoint& position) {
    const Element* element = elementOf(itemAt(position));
    if (!element) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Rename"), this, [this, chosen = *element] { emit elementOpened(chosen); });
    if (element->kind == Element::Kind::Variant) {
        menu->addAction(icon("variant-copy"), tr("Duplicate"), this,
                        [this, index = element->index] { duplicateVariant(m_document, index); });
    } else if (element->kind != Element::Kind::Rule) {
        menu->addAction(icon("find-usages"), tr("Find Usages"), this,
                        [this, chosen = *element] { showUsages(*this, m_document, chosen); });
    }
    if (const DeclarationKind kind = element->declarationKind;
        element->kind == Element::Kind::Declaration &&
        (kind == DeclarationKind::Variable || kind == DeclarationKind::Constant)) {
        menu->addAction(icon(wordsFor(otherValueKind(kind)).iconName), conversionCommandFor(kind), this,
                        [this, chosen = *element] { convertValueKind(m_document, chosen); });
    }
    menu->addAction(icon("remove"), tr("Delete"), this,
                    [this, chosen = *element] { removeListedElement(m_document, chosen); });
    menu->popup(viewport()->mapToGlobal(position));
}

} // namespace statewick
