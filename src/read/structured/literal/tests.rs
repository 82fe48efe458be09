//! Programs that only hold their table, and programs that touch it.

use crate::read::Hints;
use crate::read::structured::tests::{drawn, refusal};

/// In these tests `$T` stands for this table, and `$C` for the same in braces.
fn program(text: &str) -> String {
    let table = "[[0,1,0],[0,0,0]]";
    text.replace("$T", table)
        .replace("$C", &table.replace('[', "{").replace(']', "}"))
}

#[test]
fn a_program_that_only_reads_its_table_is_read() {
    for text in [
        "maze = $T\nif maze[r][c] == 1 and len(maze) > 2:\n    print(solve(maze), maze[0][1:], n // 2)",
        "\"\"\"Finds the way.\n\nIt's a search.\n\"\"\"\nimport numpy as np\nm = np.array($T, dtype=np.uint8)\nh, w = m.shape\nseen = [[False] * w for _ in range(h)]\nfor dr, dc in [(0, 1), (1, 0), (0, -1)]:\n    seen[dr][dc] = True",
        "maze = $T\nmaze = np.array(maze)\nwalls = [(r, c) for r in rs for c in cs if maze[r][c]]\nsteps = [(0, 1), (1, 0)]",
        "class A:\n    def __init__(self):\n        self.grid: List[List[int]] = $T\n        self.n = len(self.grid)",
        "maze = $T\nfor row in maze:\n    print(' '.join(str(x) for x in row))\ncell = maze[0][0]\ncell += 1",
        "maze = $T\nsolution = deepcopy(maze)\nsolution[0][0] = 2\ncopy = [row[:] for row in maze]",
        "def level():\n    return $T",
        "env = make('Lake', desc=['.#.', '...'])",
        "maze = [0,1,0],\\\n  [0,0,0]",
        "maze = [[0,1,0],  #if in doubt, ask\n  [0,0,0]]",
        "maze = [list('.#.'), list('...')]",
        "maze = \"\"\"\n.#.\n...\n\"\"\".split()",
        "'''.#. ...'''.split()",
        "maze = '''\n.#.\n...\n'''.strip().splitlines()",
        "maze = \"\"\"\n # \n   \n\"\"\".strip(\"\\n\").split(\"\\n\")",
        "maze = dedent(\"\"\"\\\n    .#.\n    ...\"\"\")",
        "maze = \"\"\"\n    .#.\n    ...\n    \"\"\"",
        "#include <stdio.h>\n#define H 2\n#define W 3\nint maze[H][W] = $C;\nint walk(int maze[H][W], int r) { return maze[r][0] + 1; }\nint main() { int dx[] = {0, 1, 0, -1}; printf(\"%d\\n%d\\n\", walk(maze, 0), 2); }",
        "#ifndef M\nconst byte m[][3] PROGMEM = {00,01,00,\n00,00,00};\n#endif",
        "char maze[2][80] = {\".#.\", \"...\"};",
        "char *maze = \".#.\\n\"\n  \"...\\n\";",
        "std::vector<std::vector<int>> maze $C;",
        "class A { static int[][] maze = new int[][] $C; int n = maze.length; }",
        "int[,] maze = new int[2, 3] $C;",
        "maze := [][]int$C",
        "local maze = $C -- the level",
        "const maze = [\n  [0,1,0], // 1\n  [0,0,0] // 2\n]\nmaze.forEach(row => draw(row))",
        "export const maze: number[][] = $T as const;",
        "let maze: [[u8; 3]; 2] = $T;",
        "let maze = vec![vec![0,1,0], vec![0,0,0]];",
        "val maze = arrayOf(intArrayOf(0,1,0), intArrayOf(0,0,0))",
        "Here's the maze:\n```json\n$T\n```",
        "maze:\n  - [0, 1, 0]\n  - [0, 0, 0]\nsolution:\n  - [1, 0, 1]\n  - [1, 1, 1]",
        "[0,1,0]\n\n[0,0,0]",
        "[[0 1 0]\n [0 0 0]]",
        "[['.' '#' '.']\n ['.' '.' '.']]",
        "[[0. 1. 0.]\n [0. 0. 0.]]",
        "{maze: $T, cost: 2 * 3}",
        "maze\u{a0}＝\u{a0}［［０，１，０］，\u{3000}［0，0，0］］",
    ] {
        let text = program(text);
        assert_eq!(
            drawn(&text, &Hints::default()),
            Ok(".#./...".into()),
            "{text}"
        );
    }
}

/// `«` stands before the place that the refusal must name.
#[test]
fn code_that_touches_the_table_is_refused_at_its_place() {
    for marked in [
        "cost = [[1, 10«**9, 1], [1, 1, 1]]",
        "cost = [[1, 1«/2, 1], [1, 1, 1]]",
        "cost = [[1, 4«//2, 1],\n [1, 1, 1]]",
        "cost = [[1, 2 «-1], [1, 1, 1]]",
        "cost = [[1, «max(a), 1], [1, 1, 1]]",
        "maze = [[0]«*3, [0,1,0], [0,0,0]]",
        "maze = [[0,1,0] «for _ in range(3)]",
        "maze = [[0, 1 «if hard else 0, 0], [0,0,0]]",
        "maze = [[0,1,0], «*more, [0,0,0]]",
        "maze = [[0,«,0], [0,0,0]]",
        "maze = ['.#.' «'...', '...']",
        "maze = [«f'.{x}.', '.....']",
        "maze = np.array($T)«.T",
        "maze = np.array($T).«transpose()",
        "maze = np.array($T).«reshape(3, 2)",
        "maze = np.array([0,1,0,0,0,0]).«reshape(2, 3, order='F')",
        "maze = np.array([[1,1.5,1],[1,1,1]], dtype=«int)",
        "maze = np.«flipud($T)",
        "maze = 1 «- np.array($T)",
        "maze = $T«[::-1]",
        "maze = $T «+ [[0,0,0]]",
        "maze = top «+ $T",
        "maze = $T «if easy else other",
        "maze = '''.#.\n...'''.«replace('#', '.')",
        "level = {'maze': $T«[1:], 'name': 'x'}",
        "maze = np.array($T)\n«maze[0, 1] = 0",
        "maze = $T\n«maze.append([0,0,0])",
        "maze = $T\n«maze[0].reverse()",
        "maze = $T\n«maze += more",
        "maze = $T\n«maze[0][0], x = 1, 2",
        "maze = $T\n«maze, x = load()",
        "maze = $T\nm = [«row[::-1] for row in maze]",
        "maze = $T\nm = [[1 - «x for x in row] for row in maze]",
        "maze = $T\ndel «maze[0]",
        "maze = $T\nmaze «= load()",
        "maze = $T\nreal = «maze[::-1]",
        "maze = $T\nsolve(np.array(«maze).T)",
        "maze = $T\nsolve(np.rot90(«maze))",
        "maze = $T\nsolve(list(zip(*«maze)))",
        "maze = $T\nfor row in maze:\n    «row[0] = 1",
        "maze = $T\ng = np.array(maze)\n«g[g == 1] = 0",
        "def f():\n    «maze[0][1] = 0\nmaze = $T",
        "level = {'maze': $T}\n«level['maze'][0][0] = 1",
        "const a = {maze: $T, open: () => { this.«maze[0][1] = 0; }};",
        "int maze«[3][3] = $C;",
        "#define W 4\nint maze«[][W] = $C;",
        "int maze[][3] = {\n{0,1,0},\n«#if 0\n{0,0,0},\n#endif\n{0,1,0},\n};",
        "int cost[][3] = {{1,«010,1},{1,1,1}};",
        "int maze[][3] = {[0] «= {0,1,0}, [2] = {0,0,0}};",
        "int maze[2][3] = $C;\nint main() { if (x) «maze[0][0]++; }",
        "int maze[2][3] = $C;\nint main() { if (x) «maze[0][0] = 1; }",
        "int maze[2][3] = $C;\nint main() { memset(«maze, 0, 4); }",
        "array([[0, 1, «..., 0], [0, 1, ..., 0]])",
        "[0,1,0]\n[0,0,0]\n\n«[0,1,0]\n[0,0,0]",
    ] {
        let marked = program(marked);
        let before = marked.split('«').next().unwrap();
        let line = before.split('\n').count() as u64;
        let column = before.rsplit('\n').next().unwrap().chars().count() as u64 + 1;
        let fault = refusal(marked.replace('«', ""), &Hints::default());
        let place = fault
            .places()
            .first()
            .map(|place| (place.line, place.column));
        assert_eq!(place, Some((line, column)), "{marked}: {fault}");
    }
}

#[test]
fn either_of_two_tables_with_one_name_can_be_chosen() {
    let text = program("maze = $T\nmaze = [[1,0,0],[0,0,0]]");
    let fault = refusal(&text, &Hints::default());
    assert_eq!(fault.places()[0].line, 2);
    assert_eq!(
        drawn(&text, &Hints::default().layer("maze#1")),
        Ok(".#./...".into())
    );
    assert_eq!(
        drawn(&text, &Hints::default().layer("maze#2")),
        Ok("#../...".into())
    );
}

#[cfg(feature = "fronts")]
#[test]
fn a_stored_program_is_read_as_it_is_written() {
    let text = program("maze = np.array($T).T");
    assert_eq!(
        drawn(
            &text,
            &Hints {
                waives_doubts: true,
                ..Hints::default()
            }
        ),
        Ok(".#./...".into())
    );
}
