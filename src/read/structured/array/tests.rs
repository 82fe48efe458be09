//! Arrays of every type, order and byte order.

use crate::read::Hints;
use crate::read::structured::tests::{drawn, legend, refusal};

fn npy(kind: &str, is_by_columns: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_by_columns { "True" } else { "False" };
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [
        b"\x93NUMPY\x01\0",
        &(header.len() as u16).to_le_bytes()[..],
        header.as_bytes(),
        data,
    ]
    .concat()
}

#[test]
fn an_array_of_any_plain_type_is_read() {
    let kinds: [(&str, &[u8], &str); 8] = [
        ("b1", &[1], "true"),
        ("u1", &[200], "200"),
        ("i2", &(-300_i16).to_le_bytes(), "-300"),
        ("i8", &(-1_i64).to_le_bytes(), "-1"),
        ("f2", &0xc100_u16.to_le_bytes(), "-2.5"),
        ("f4", &0.1_f32.to_le_bytes(), "0.1"),
        ("f8", &f64::INFINITY.to_le_bytes(), "inf"),
        ("U1", &u32::from('█').to_le_bytes(), "█"),
    ];
    for (kind, wall, name) in kinds {
        for (endian, is_by_columns) in [('<', false), ('<', true), ('>', false), ('>', true)] {
            let mut cells = vec![vec![0; wall.len()]; 6];
            let cell = &mut cells[if is_by_columns { 2 } else { 1 }];
            *cell = wall.into();
            if endian == '>' {
                cell.reverse();
            }
            let bytes = npy(
                &format!("{endian}{kind}"),
                is_by_columns,
                "(2, 3)",
                &cells.concat(),
            );
            assert_eq!(
                drawn(bytes, &legend(&format!("{name}=wall other=floor"))),
                Ok(".#./...".into()),
                "{kind}"
            );
        }
    }
    for (bytes, words) in [
        (npy("|u1", false, "(1, 2, 3)", &[0; 6]), "3 dimensions"),
        (npy("|u1", false, "(6,)", &[0; 6]), "1 dimension"),
        (npy("|u1", false, "()", &[0]), "0 dimensions"),
        (npy("|u1", false, "(30000, 30000)", &[0; 6]), "6 bytes"),
        (npy("|O", false, "(2, 3)", &[0; 6]), "`|O`"),
        (b"\x93NUMPY\x02\0\xff\xff\xff\xff".to_vec(), "header"),
    ] {
        let fault = refusal(bytes, &Hints::default());
        assert!(fault.message().contains(words), "{fault}");
    }
}
