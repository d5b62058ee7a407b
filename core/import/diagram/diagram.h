#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// A state diagram as Mermaid and PlantUML draw it: boxes and arrows, before they are given a meaning.
struct Diagram {
    /// A dot is a node of a plain graph that shows no name.
    enum class Role : std::uint8_t { Plain, Start, Fork, Join, Dot };

    /// The inside of a box, or one of the parts that `--` divides it into.
    struct Area {
        StateNumber owner = topState;
        std::size_t offset = 0;
    };

    /// How a state is drawn. The rest of it is in `machine`.
    struct Box {
        std::string id = {};
        /// Where it is drawn.
        int area = 0;
        Role role = Role::Plain;
        /// The areas inside it.
        std::vector<int> areas = {};
        /// All the text in it, if that is not its id.
        std::string shown = {};
    };

    /// An arrow; or with no `to`, a line of a state's description.
    struct Arrow {
        StateNumber from = noSuchState;
        StateNumber to = noSuchState;
        std::string label = {};
        std::size_t offset = 0;
        /// Where it is written, which says whose start or end `[*]` is.
        int area = 0;
        std::string note = {};
        bool isInternal = false;
        /// It is written as a note, which is all that a parent can have in Mermaid.
        bool isNote = false;
        bool resumes = false;
        /// What had to be guessed about it.
        std::string loss = {};
    };

    /// Stands for `[*]` at either end of an arrow.
    static constexpr StateNumber startOrEnd = -2;

    /// Its states have no parents yet.
    ForeignMachine machine;
    /// One for each state.
    std::deque<Box> boxes{Box{.areas = {0}}};
    std::vector<Area> areas{Area()};
    std::deque<Arrow> arrows;

    /// A flowchart or a dot graph, whose language has no words for states.
    bool isPlainGraph = false;

    StateNumber addBox(const std::string& name, int area, std::size_t offset,
                       StateKind kind = StateKind::Ordinary);
    int firstAreaOf(StateNumber state, std::size_t offset);
    /// Names a state after the text in its box, and keeps the rest of that as its note.
    void show(StateNumber number, const std::string& text);
    /// Does nothing if the area is inside the box.
    void moveBox(StateNumber state, int area);
};

Result<ForeignMachine> machineOfDiagram(Diagram diagram, std::string_view text);

/// Turns the dots of a plain graph into starts and ends, and keeps only the choices and finals that can be
/// such.
void settleShapes(Diagram& diagram);
/// The loss for an arrow of a plain graph that points neither way.
std::string lineWithNoHead();

/// Turns the diagram's forks and joins into regions and the ways into and out of them. Its states have their
/// parents, and its arrows their ends. Arrows that this replaces lose their `from`.
void resolveForksAndJoins(Diagram& diagram);

} // namespace statewick::importing
