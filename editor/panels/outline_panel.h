#pragma once

#include "editor/document/live_check.h"
#include "editor/panels/outline_rows.h"
#include "editor/panels/shared_rows.h"

#include <QTreeWidget>

namespace statewick {

/// Lists a chart's declarations, variants, rules and states, in sections.
class OutlinePanel : public QTreeWidget {
    Q_OBJECT

public:
    OutlinePanel(ChartDocument& document, const LiveCheck& check);

    /// Removes what is selected, if it is a declaration, a variant or a rule. Returns whether it was.
    bool removeSelectedDeclaration();
    void addRule();

signals:
    void elementChosen(const statewick::Element& element);
    /// It is new, or was double-clicked: the user wants to name it.
    void elementOpened(const statewick::Element& element);
    /// The user has double-clicked a declaration that comes from another file.
    void fileWanted(const QString& path);

private:
    QTreeWidgetItem* addSection(const QString& title, const QString& about, const QString& addText,
                                const std::function<void()>& add);
    void addDeclaration(DeclarationKind kind);
    void addVariant();
    /// Null for an element that has no place in a list.
    QTreeWidgetItem* sectionOf(const Element& element) const;
    void follow();
    void hideIdleSections();
    void listDeclarations(DeclarationKind kind);
    void listVariants();
    void listRules();
    void listShared();
    void showSelection();
    void showProblems();
    void showMenu(const QPoint& position);

    ChartDocument& m_document;
    const LiveCheck& m_check;
    /// What the rows show, so that only the sections that changed are listed again.
    std::optional<Chart> m_listed;
    std::array<QTreeWidgetItem*, std::size(declarationKinds)> m_declarationSections = {};
    QTreeWidgetItem* m_variantSection = nullptr;
    QTreeWidgetItem* m_ruleSection = nullptr;
    QTreeWidgetItem* m_stateSection = nullptr;
    StateRows m_stateRows;
    SharedRows m_sharedRows;
    bool m_isFollowing = false;
};

} // namespace statewick
