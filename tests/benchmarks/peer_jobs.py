"""Count verb → obl → case triples with another tool. `peers.py` runs this in the peers' Python.

python peer_jobs.py TOOL CORPUS OUT.json
"""

import csv
import json
import subprocess
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path


def treesearch(file, ordered=False):
    import treesearch

    query = 'MATCH { V [upos="VERB"]; N []; P []; V -[obl]-> N; N -[case]-> P; }'
    for tree, match in treesearch.search(file, query, ordered=ordered):
        yield tuple(tree.word(match[name]).lemma for name in "PNV")


def treesearch_default(file):
    return treesearch(file, ordered=True)


def climb(words):
    """`words` maps each id to its lemma, word class, head and relation."""
    for prep, _, head, relation in words.values():
        if relation == "case" and (noun := words.get(head)) and noun[3] == "obl":
            verb = words.get(noun[2])
            if verb and verb[1] == "VERB":
                yield prep, noun[0], verb[0]


def plain_python(file):
    """No library and no checks: the counts that the tools are compared with."""
    with Path(file).open(encoding="utf-8") as stream:
        for _, lines in groupby(stream, str.isspace):
            rows = (line.split("\t") for line in lines if line[0].isdecimal())
            yield from climb({row[0]: (row[2], row[3], row[6], row[7]) for row in rows})


def pyconll(file):
    from pyconll.conllu import fast_conllu

    for sentence in fast_conllu.iter_from_file(file):
        yield from climb({w.id: (w.lemma, w.upos, w.head, w.deprel) for w in sentence.tokens})


def conllu(file):
    import conllu

    with Path(file).open(encoding="utf-8") as stream:
        for words in conllu.parse_incr(stream):
            yield from climb(
                {w["id"]: (w["lemma"], w["upos"], w["head"], w["deprel"]) for w in words}
            )


def udapi(file):
    from udapi.block.read.conllu import Conllu

    reader = Conllu(files=file)
    reader.next_filehandle()
    while tree := reader.read_tree():
        nodes = tree.descendants
        yield from climb({w.ord: (w.lemma, w.upos, w.parent.ord, w.deprel) for w in nodes})


def stark(file):
    table = Path(file).with_suffix(".stark.tsv")
    settings = {
        "input": file,
        "output": table,
        "query": "upos=VERB >obl (_ >case _)",
        "node_type": "lemma",
        "cpu_cores": 2,
    }
    settings |= dict.fromkeys(["labeled", "label_subtypes", "node_info"], "yes")
    off = ["fixed", "complete", "greedy_counter", "association_measures", "head_info"]
    settings |= dict.fromkeys([*off, "grew_match", "example", "depsearch"], "no")
    config = table.with_suffix(".ini")
    config.write_text("[settings]\n" + "".join(f"{k} = {v}\n" for k, v in settings.items()))
    command = [sys.executable, "-m", "stark", "--config_file", config]
    subprocess.run(command, check=True, capture_output=True)
    with table.open(encoding="utf-8") as stream:
        for row in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
            triple = tuple(row[f"Node {name}-lemma"] for name in "CBA")
            yield from [triple] * int(row["Absolute frequency"])


if __name__ == "__main__":
    tool, corpus, out = sys.argv[1:]
    counts = Counter(globals()[tool](corpus))
    Path(out).write_text(json.dumps([[*triple, count] for triple, count in counts.items()]))
